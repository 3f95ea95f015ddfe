"""The tables of docs/performance.md."""

from .markdown import results, table


def peers() -> str:
    b = results("benchmark")
    rows = {
        '`"fast"`': "fast",
        '`"fast"`, first pass, when every word is new to the tokenizer': "fast_first_pass",
        '`"accurate"`': "accurate",
        '`"accurate"`, its encoder alone in fp32 torch': "accurate_fp32",
        "Published MRC on MiniLM, int8": "per_query",
        "Stock `spancat` on a CNN": "spancat_cnn",
        "Stock `spancat` on roberta-base": "spancat_roberta",
    }
    return table(
        ["Pipeline", "Memes a second", '`"fast"` is faster by', "One text, ms"],
        (
            [
                title,
                f"{b[f'{key}_per_second']:,.1f}",
                f"{b['fast_per_second'] / b[f'{key}_per_second']:.1f}×",
                f"{b[f'{key}_latency_ms']:.1f}" if f"{key}_latency_ms" in b else None,
            ]
            for title, key in rows.items()
        ),
    )


def details() -> str:
    b = results("benchmark")
    training, peer = b["training_texts_per_second"], b["spancat_training_texts_per_second"]
    rows = {
        "Words a second: memes": round(b["memes_words_per_second"]),
        "Words a second: whole articles": round(b["articles_words_per_second"]),
        "Words a second: one 100,000-word document": round(b["book_words_per_second"]),
        "Time outside the encoder, on one thread": f"{b['share_outside_encoder']:.0%}",
        "The encoder's share of one core's int8 matrix-product rate": (
            f"{b['encoder_share_of_int8_rate']:.0%} of "
            f"{b['int8_giga_operations_per_core']:.0f} billion operations a second"
        ),
        "`nlp.pipe`, 100,000 posts": f"{b['pipe_100000_per_second']:,.0f} a second",
        **{
            f"`propaganda detect`, {count:,} posts, start-up included": (
                f"{b[f'detect_{count}_per_second']:,.0f} a second, "
                f"{b[f'detect_{count}_megabytes']:,.0f} MB at most"
            )
            for count in (25_000, 100_000)
        },
        "`propaganda --help`": f"{b['help_seconds']:.2f} s",
        "`spacy_propaganda.load()` and a first text, after `import spacy`": (
            f"{b['load_seconds']:.2f} s, where `spacy.blank` takes {b['blank_seconds']:.2f} s"
        ),
        "Training all of roberta-base": (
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


TABLES = {make.__name__: make for make in (peers, details, scaling)}
