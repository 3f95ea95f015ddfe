"""The tables of docs/performance.md."""

from typing import Any

from .markdown import results, table


def peers() -> str:
    return _rates(results("benchmark")["systems"])


def without_vnni() -> str:
    return _rates(results("benchmark-avx2")["systems"])


def _rates(systems: dict[str, Any]) -> str:
    titles = {
        "fast": '`"fast"`',
        "accurate": '`"accurate"`',
        "multilingual": '`"multilingual"`',
        "per_query": "Published MRC on MiniLM, int8",
        "spancat_cnn": "Stock `spancat` on a CNN",
        "spancat_minilm": "Stock `spancat` on MiniLM",
        "spancat_roberta": "Stock `spancat` on roberta-base",
    }

    def rate(name: str, key: str) -> list[str]:
        return [f"{systems[name][key]:,.0f}", f"{systems['fast'][key] / systems[name][key]:.1f}×"]

    faster = '`"fast"` is faster by'
    return table(
        [
            "Pipeline",
            "Tweets a second",
            faster,
            "Words of speeches a second",
            faster,
            "A tweet, ms",
        ],
        (
            [
                title,
                *rate(name, "tweets_per_second"),
                *rate(name, "speech_words_per_second"),
                f"{systems[name]['latency_ms']:.1f}",
            ]
            for name, title in titles.items()
            if name in systems
        ),
    )


def large_inputs() -> str:
    jobs = results("benchmark")["large_inputs"]
    tweets = f"{jobs['pipe_tweets']['texts']:,} tweets"
    titles = {
        "pipe_tweets": f"`nlp.pipe`, {tweets}",
        "command_tweets": f"`propaganda detect`, {tweets} to CSV",
        "function_tweets": f"`spacy_propaganda.detect`, {tweets}",
        "pipe_articles": "`nlp.pipe`, 1,000 texts of 5,000 characters",
        "pipe_book": "`nlp.pipe`, one text of 900,000 characters",
        "pipe_punctuation": "`nlp.pipe`, 16,000 exclamation marks",
    }
    return table(
        ["", "Seconds", "Most memory, MB"],
        ([t, f"{jobs[k]['seconds']:.1f}", round(jobs[k]["megabytes"])] for k, t in titles.items()),
    )


def details() -> str:
    b = results("benchmark")
    training, peer = b["training_texts_per_second"], b["spancat_training_texts_per_second"]
    rows = {
        "Time outside the encoder, on one thread": f"{b['share_outside_encoder']:.0%}",
        "`propaganda --help`": f"{b['help_seconds']:.2f} s",
        "`spacy_propaganda.load()` and a first text, after `import spacy`": (
            f"{b['load_seconds']:.2f} s, where `spacy.blank` takes {b['blank_seconds']:.2f} s"
        ),
        "Training on roberta-base": (
            f"{training:.1f} texts a second, {training / peer:.1f}× stock `spancat`"
        ),
    }
    return table(["", "Measured"], rows.items())


def scaling() -> str:
    b = results("benchmark")
    parts = {
        "CRF loss and gradient, 16 texts of 25 words": "crf_loss",
        "CRF decoding with marginals, the same": "crf_decoding",
        "Converting 751 texts": "conversion",
        "Scoring 751 texts, with the interval": "scoring",
    }
    return table(
        ["", "ms", "ms at ten times the size"],
        ([title, *(round(b[f"{key}_ms_x{n}"]) for n in (1, 10))] for title, key in parts.items()),
    )


TABLES = {make.__name__: make for make in (peers, without_vnni, large_inputs, details, scaling)}
