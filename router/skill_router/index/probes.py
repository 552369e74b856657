"""A few fixed sentences, embedded with each index, that tell what a model's cosines mean.

Unrelated texts score 0.05 under one model and 0.75 under another. The ranker sees cosines on a scale where
unrelated probes score 0 and matching ones score 1, so that one set of weights serves every model.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from skill_router.index.encoders import Encoder, Vectors, checked_vectors, unit, wrong_answer

# A request, and the description of a skill that serves it.
MATCHES = (
    ("the login page is blank on my phone", "Debug layout and rendering problems in mobile browsers."),
    ("work out what we owe in VAT this quarter", "Prepare sales tax returns from bookkeeping records."),
    ("write a post announcing our new office", "Draft social media updates in the company's voice."),
    ("my training loss goes to NaN after an hour", "Diagnose unstable neural network training runs."),
    ("find a cheap flight to Lisbon in May", "Search and compare airline tickets."),
    ("turn these notes into slides", "Create and edit presentation decks."),
    ("the certificate on the proxy expired", "Renew and install TLS certificates for web servers."),
    ("is this NDA safe to sign?", "Review contracts and flag risky clauses."),
    ("cut the silence out of this recording", "Edit, trim and clean up audio files."),
    ("add a column without locking the table", "Plan safe database schema migrations."),
    ("what can I cook with lentils and spinach", "Suggest recipes from the ingredients at hand."),
    ("enemies keep walking through walls", "Set up collisions and pathfinding in a game engine."),
    ("summarise recent papers on gut bacteria", "Search the scientific literature and write a review."),
    ("why did our cloud bill double?", "Analyse and reduce infrastructure costs."),
    ("prepare questions for tomorrow's candidate", "Plan structured job interviews for hiring."),
    ("put the app's text into Spanish", "Translate and localise user interfaces."),
    ("the sensor returns garbage over I2C", "Write and debug microcontroller device drivers."),
    ("a customer is angry about a late parcel", "Answer support tickets about shipping and refunds."),
    ("make a quiz on fractions for year five", "Build lesson plans and exercises for teachers."),
    ("we dropped off the first page of Google", "Audit a website's search engine optimisation."),
)
# Messages that ask for nothing new, by kind.
REMARKS = {
    "like_thanks": (
        "thanks, that's all for today",
        "great, thank you",
        "perfect, that worked",
        "bye for now",
    ),
    "like_assent": ("yes, go ahead", "no, the other one", "try that again", "carry on with the rest"),
    "like_revision": (
        "do the same for the next one",
        "make it a bit shorter",
        "change that line back",
        "what about last week?",
    ),
    "like_small_talk": (
        "hello, how are you?",
        "who are you, are you a bot?",
        "tell me about yourself",
        "what do you like?",
    ),
    "like_doubt": (
        "why did you do that?",
        "I don't understand what you said",
        "are you sure?",
        "that's not what I meant",
    ),
}


def embed_probes(encoder: Encoder) -> Vectors:
    requests, descriptions = zip(*MATCHES, strict=True)
    remarks = [remark for kind in REMARKS.values() for remark in kind]
    offered = checked_vectors(encoder, descriptions, query=False)
    asked = checked_vectors(encoder, [*requests, *remarks], query=True)
    if asked.shape[1] != offered.shape[1]:
        raise wrong_answer(encoder, f"rows of {asked.shape[1]}, after rows of {offered.shape[1]}")
    return np.vstack([offered, asked])


@dataclass(frozen=True, slots=True)
class CosineScale:
    """What a cosine means under one encoder: 0 for unrelated texts, 1 for a request and its skill."""

    unrelated: float
    matching: float
    typical_request: Vectors
    remarks: Vectors  # one for each kind

    @classmethod
    def of(cls, probes: Vectors) -> Self:
        descriptions, requests, remarks = np.split(probes, [len(MATCHES), 2 * len(MATCHES)])
        cosines = requests @ descriptions.T
        is_match = np.eye(len(MATCHES), dtype=bool)
        kinds = unit(remarks.reshape(len(REMARKS), -1, probes.shape[1]).sum(axis=1))
        return cls(
            float(cosines[~is_match].mean()), float(cosines[is_match].mean()), requests.mean(axis=0), kinds
        )

    def scaled(self, cosines: Vectors) -> Vectors:
        return (cosines - self.unrelated) / (self.matching - self.unrelated)

    def remark_likeness(self, message: Vectors) -> dict[str, float]:
        """How much more a message resembles each kind of remark than a typical request does."""
        likeness = self.remarks @ (message - self.typical_request) / (self.matching - self.unrelated)
        return dict(zip(REMARKS, likeness.tolist(), strict=True))
