"""A tiny backbone and corpus, and pipelines on them."""

import string

import spacy
import torch
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam
from transformers import BertConfig, BertModel, BertTokenizer

from spacy_propaganda.formats.docs import doc_spans, record_to_doc
from spacy_propaganda.records import Record, TextSpan

LOADED, NAME, SMEARS = "Loaded Language", "Name calling/Labeling", "Smears"
QUERIES = {LOADED: "vile words", NAME: "a name", SMEARS: "an attack"}


def record(text, *spans):
    labels = [TextSpan(text.index(f), text.index(f) + len(f), technique) for f, technique in spans]
    return Record(text, text, labels)


SMEAR = "the mayor is a vile crook and he steals from every one of us"
OVERLAPPING = [
    record(SMEAR, (SMEAR, SMEARS), ("vile", LOADED), ("vile crook", NAME)),
    record("THEY WILL DESTROY\n\nTHE TOWN", ("DESTROY", LOADED)),
    record("the bus leaves at noon"),
]
FLAT = [record("that crook will destroy us", ("crook", NAME), ("destroy", LOADED)), OVERLAPPING[2]]
SYSTEMS = ["one_pass", "per_query", "crf", "two_stage"]


def save_backbone(folder):
    texts = [r.text.lower() for r in OVERLAPPING + FLAT] + list(QUERIES.values())
    letters = string.ascii_letters + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces += sorted({*" ".join(texts).split(), "They", "The", "Paris"})
    pieces += [*letters, *string.punctuation, *(f"##{letter}" for letter in letters)]
    vocab = {piece: i for i, piece in enumerate(dict.fromkeys(pieces))}
    BertTokenizer(vocab=vocab, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocab),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
        initializer_range=0.1,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


def save_corpus(path):
    nlp = spacy.blank("en")
    DocBin(docs=[record_to_doc(nlp, r) for r in OVERLAPPING]).to_disk(path)
    return path


def encoder_config(backbone, **settings):
    return {"@architectures": "spacy_propaganda.Encoder.v1", "name": backbone, **settings}


def build(system, backbone, **encoder_settings):
    nlp = spacy.blank("en")
    model = {"encoder": encoder_config(backbone, **encoder_settings)}
    if system == "per_query":
        model |= {
            "@architectures": "spacy_propaganda.PerQueryMRC.v1",
            "loss": {"@losses": "spacy_propaganda.CrossEntropy.v1"},
            "match_weight": 1.0,
        }
    if system in ("one_pass", "per_query"):
        nlp.add_pipe("mrc_span_detector", config={"model": model, "threshold": 0.5})
    elif system == "crf":
        nlp.add_pipe("crf_span_tagger", config={"model": model})
    else:
        nlp.add_pipe("crf_span_tagger", config={"model": model, "single_label": "Propaganda"})
        nlp.add_pipe("span_technique_classifier", config={"model": model})
    return nlp


def records_for(nlp):
    """One chain cannot hold overlapping spans."""
    return FLAT if "span_technique_classifier" in nlp.pipe_names else OVERLAPPING


def examples(nlp, records):
    return [Example(nlp.make_doc(r.text), record_to_doc(nlp, r)) for r in records]


def overfit(nlp, records=None, *, steps=150, labels=QUERIES, learn_rate=0.003):
    spacy.util.fix_random_seed(0)
    data = examples(nlp, records or records_for(nlp))
    ours = [name for name in nlp.pipe_names if "span" in name]
    nlp.config["initialize"]["components"] = {name: {"labels": labels} for name in ours}
    nlp.initialize(lambda: data)
    optimizer = Adam(learn_rate, use_averages=False)
    for _ in range(steps):
        nlp.update(data, sgd=optimizer)
    return nlp


def spans(doc):
    return [span[:3] for span in doc_spans(doc)]


def assert_learnt(nlp, records=None):
    for r in records or records_for(nlp):
        assert sorted(spans(nlp(r.text))) == sorted(span[:3] for span in r.spans)
