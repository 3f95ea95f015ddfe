"""spaCy's tokenizer, made proof against disguises and against endless runs of punctuation."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex, registry

from . import any_language
from .normal_form import normal_form

NAME = "spacy_propaganda.Tokenizer.v1"
_STOCK = "spacy.Tokenizer.v1"
# spaCy's time grows with the square of a run without white space, so longer runs are cut.
_LONG_RUN = re.compile(r"(?<!\S)\S{257,}")
_PART_OF_RUN = re.compile(r"\S{32,64}\b|\S{1,64}")


class SturdyTokenizer(Tokenizer):
    """Cuts a text where spaCy would cut its normal form. The Doc's text is the user's."""

    def __call__(self, text: str) -> Doc:
        normal = normal_form(text)
        cuts = list(_cuts_in_long_runs(normal.text))
        if not cuts and normal.text == text:
            return super().__call__(text)
        borders = set()
        for start, end in pairwise([0, *cuts, len(normal.text)]):
            for token in super().__call__(normal.text[start:end]):
                borders |= {start + token.idx, start + token.idx + len(token)}
        # What has no normal form, such as the rest of an entity, stays with what came before.
        offsets = {0, len(text), *(bisect_right(normal.places, border) - 1 for border in borders)}
        words: list[str] = []
        spaces: list[bool] = []
        for start, end in pairwise(sorted(offsets)):
            if text[start:end] == " " and spaces and not spaces[-1]:
                spaces[-1] = True
            else:
                words.append(text[start:end])
                spaces.append(False)
        return Doc(self.vocab, words=words, spaces=spaces)


def _cuts_in_long_runs(text: str) -> Iterator[int]:
    for run in _LONG_RUN.finditer(text):
        yield from (part.start() for part in _PART_OF_RUN.finditer(text, *run.span()))


@registry.tokenizers(NAME)
def make_tokenizer() -> Callable[[Language], Any]:
    return _for_language


def _for_language(nlp: Language) -> Any:
    defaults = any_language.tokenizer_rules() if nlp.lang == any_language.LANG else nlp.Defaults
    own = nlp.default_config["nlp"]["tokenizer"]
    if own["@tokenizers"] != _STOCK:  # a word segmenter, as for Chinese
        return registry.resolve({"tokenizer": own})["tokenizer"](nlp)
    return SturdyTokenizer(
        nlp.vocab,
        defaults.tokenizer_exceptions,
        compile_prefix_regex(defaults.prefixes).search if defaults.prefixes else None,
        compile_suffix_regex(defaults.suffixes).search if defaults.suffixes else None,
        compile_infix_regex(defaults.infixes).finditer if defaults.infixes else None,
        defaults.token_match,
        defaults.url_match,
    )


def make_sturdy(nlp: Language) -> None:
    """If a pipeline has spaCy's own tokenizer, give it ours with the same rules.

    A blank one for any language gets our rules too: spaCy's take a Chinese clause for a word.
    """
    if type(nlp.tokenizer) is Tokenizer and nlp.config["nlp"]["tokenizer"]["@tokenizers"] == _STOCK:
        if nlp.lang == any_language.LANG and not nlp.component_names:
            nlp.tokenizer = _for_language(nlp)
        else:
            nlp.tokenizer = SturdyTokenizer(*nlp.tokenizer.__reduce__()[1])
        nlp.config["nlp"]["tokenizer"] = {"@tokenizers": NAME}
