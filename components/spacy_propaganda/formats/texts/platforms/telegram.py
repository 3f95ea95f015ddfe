"""The result.json of Telegram Desktop, for one chat or a whole account."""

from collections.abc import Iterator
from typing import Any

from .posts import Fields, nested, objects, with_byline

_CHAT_TYPES = ("_channel", "group", "_chat", "saved_messages", "replies", "verification_codes")


def telegram_messages(fields: Fields) -> Iterator[Fields] | None:
    """The messages, service messages among them; None if this is no export of Telegram."""
    if _is_chat(fields):
        return _messages(fields, id_prefix="")
    if "chats" not in fields and "left_chats" not in fields:
        return None
    lists = (objects(nested(fields, key, "list")) for key in ("chats", "left_chats"))
    chats = [chat for found in lists for chat in found if _is_chat(chat)]
    # Each chat numbers its messages itself.
    return (x for chat in chats for x in _messages(chat, f"{chat.get('id')}:")) if chats else None


def is_service_message(message: Fields) -> bool:
    """Such as a member joining, or a pinned post."""
    return message.get("type") == "service" and not message["text"]


def _is_chat(fields: Fields) -> bool:
    has_messages = isinstance(fields.get("messages"), list)
    return has_messages and str(fields.get("type")).endswith(_CHAT_TYPES)


def _messages(chat: Fields, id_prefix: str) -> Iterator[Fields]:
    for message in objects(chat["messages"]):
        fields = with_byline(message, message.get("from") or chat.get("name"), message.get("date"))
        if id_prefix:
            fields["id"] = f"{id_prefix}{message.get('id')}"
        yield fields | {"text": _text(message.get("text", "")), "chat": chat.get("name")}


def _text(text: Any) -> Any:
    """A message with links or bold words is a list of pieces."""
    if not isinstance(text, list):
        return text
    return "".join(
        str(piece.get("text", "") if isinstance(piece, dict) else piece) for piece in text
    )
