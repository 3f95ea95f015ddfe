"""`propaganda serve`"""

import ipaddress
import socket
from typing import Annotated

import typer

from ..errors import InputError
from ..loading import load
from .options import Model, Threshold
from .terminal import say


def serve(
    model: Model = "fast",
    threshold: Threshold = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. The default reaches only this machine.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Serve a page to paste texts into, and a JSON API."""
    try:
        import uvicorn

        from ..server.app import LOOPBACK_NAMES, create_app
    except ModuleNotFoundError as error:
        raise InputError(
            f"The server needs {error.name}. In the project's folder, run: pip install '.[serve]'"
        ) from None

    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        name = f"[{host}]" if ":" in host else host
        is_local = ipaddress.ip_address(address).is_loopback
        app = create_app(
            load(model, threshold=threshold),
            allowed_hosts=[name, *LOOPBACK_NAMES] if is_local else ["*"],
        )
        if not is_local:
            say("Anyone who can reach this machine can use the server: it has no login.")
        say(f"Serving on http://{name}:{port}, with API docs at /docs. Ctrl-C stops it.")
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    """Done before the pipeline loads, so that a port in use is reported early."""
    if not host:  # as from an unset shell variable; a socket would take it for every address
        raise InputError("--host is empty. Leave it out to serve this machine only.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None
    # Without this, an answer's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
