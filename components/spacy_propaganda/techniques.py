"""The 20 techniques of SemEval-2021 Task 6: official names, our definitions, colours."""

import unicodedata
from functools import lru_cache

SPANS_KEY = "propaganda"

_TECHNIQUES = [
    ("Appeal to authority", "#b8d8f8",
     "A claim held true just because an expert or famous person said it"),
    ("Appeal to fear/prejudice", "#c9a0f0",
     "Winning support by stirring up fear, panic or prejudice"),
    ("Black-and-white Fallacy/Dictatorship", "#b0b7c3",
     "Offering only two options, or only one, when there are more"),
    ("Causal Oversimplification", "#7fd6c2",
     "Blaming a complex problem on a single cause or culprit"),
    ("Doubt", "#8fb8de",
     "Questioning whether someone or something can be trusted"),
    ("Exaggeration/Minimisation", "#b5e07a",
     "Making something seem far bigger or smaller than it is"),
    ("Flag-waving", "#6fa8ff",
     "Playing on patriotism or pride in one's own group"),
    ("Glittering generalities (Virtue)", "#f5e6a3",
     "Praising a person or cause with vague virtues such as freedom and hope"),
    ("Loaded Language", "#ffd24d",
     "Emotionally charged words chosen to sway the reader"),
    ("Misrepresentation of Someone's Position (Straw Man)", "#d9b38c",
     "Distorting what an opponent says, to make it easy to attack"),
    ("Name calling/Labeling", "#ff9f5a",
     "A name or label that makes its target hated, feared or loved"),
    ("Obfuscation, Intentional vagueness, Confusion", "#d5d0e5",
     "Deliberately unclear wording that can mean anything"),
    ("Presenting Irrelevant Data (Red Herring)", "#f2b8a2",
     "Bringing up an unrelated matter to distract from the issue"),
    ("Reductio ad hitlerum", "#c98b8b",
     "Discrediting an idea by linking it to Nazis or another hated group"),
    ("Repetition", "#9be7f0",
     "The same words said again and again to drive them home"),
    ("Slogans", "#6fcf8a",
     "A short, catchy phrase used as a rallying cry"),
    ("Smears", "#ff8fa3",
     "An attack on the reputation of a person or group"),
    ("Thought-terminating cliché", "#cfcf8f",
     "A stock phrase that shuts down thought and debate"),
    ("Whataboutism", "#f0a6e0",
     "Charging opponents with hypocrisy instead of answering them"),
    ("Bandwagon", "#a5b4fc",
     "Urging people to join in because everyone else does"),
]  # fmt: skip

DEFINITIONS = {name: definition for name, _, definition in _TECHNIQUES}
COLORS = {name: color for name, color, _ in _TECHNIQUES}

# Other corpora's names for the same technique: PTC's, and those of SemEval-2023, which ArMPro uses.
# Their Appeal to Values and Appeal to Hypocrisy are only loosely ours, and so are not here.
_OTHER_NAMES = {
    "Appeal to fear/prejudice": ["Appeal to fear"],
    "Bandwagon": ["Appeal_to_Popularity"],
    "Black-and-white Fallacy/Dictatorship": [
        "Black-and-White_Fallacy", "False_Dilemma-No_Choice", "False dilemma",
    ],
    "Exaggeration/Minimisation": ["Exaggeration/Minimization", "Exaggeration or minimization"],
    "Glittering generalities (Virtue)": ["Glittering generalities"],
    "Misrepresentation of Someone's Position (Straw Man)": ["Straw_Man", "Straw_Men"],
    "Name calling/Labeling": ["Name calling", "Name calling/Labelling", "Name calling or labeling"],
    "Obfuscation, Intentional vagueness, Confusion": [
        "Obfuscation", "Obfuscation-Vagueness-Confusion",
    ],
    "Presenting Irrelevant Data (Red Herring)": ["Red_Herring"],
    "Reductio ad hitlerum": ["Guilt_by_Association"],
    "Smears": ["Questioning_the_Reputation"],
    "Thought-terminating cliché": ["Conversation_Killer"],
}  # fmt: skip


def spelling(name: str) -> str:
    """What is left of a name without case, accents, spaces, punctuation and a plural's s."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(filter(str.isalnum, letters)).removesuffix("s")


SPELLINGS = {
    spelling(other): name for name in DEFINITIONS for other in [name, *_OTHER_NAMES.get(name, [])]
}


@lru_cache(maxsize=1024)
def official_name(name: str) -> str:
    """Our name for a technique, however it is spelt. A user's own label stays as it is."""
    return SPELLINGS.get(spelling(name), name)
