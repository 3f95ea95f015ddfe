"""Linear-chain BIO CRFs, many sequences and many chains at a time."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

OUT, BEGIN, CONTINUE = range(3)
FORBIDDEN = -1e9  # finite, so that gradients stay numbers


class Sequences:
    """Sequences laid end to end, regrouped by time step so that none needs padding."""

    def __init__(self, bounds: np.ndarray) -> None:
        lengths = np.diff(bounds)
        self.firsts, self.lasts = bounds[:-1], bounds[1:] - 1
        self.owner = np.repeat(np.arange(len(lengths)), lengths)
        position = np.arange(bounds[-1])
        step = position - self.firsts[self.owner]
        # Within a step the longest sequence comes first, so those still running are a prefix.
        self.forwards = np.lexsort((self.owner, -lengths[self.owner], step))
        self.backwards = (self.lasts[self.owner] - step)[self.forwards]
        self.running: list[int] = np.bincount(step).tolist()


class CRF(nn.Module):
    """Independent chains over the same words. Emissions are [words, chains, 3]."""

    def __init__(self, chains: int) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(chains, 3, 3))  # from, to
        self.opening = nn.Parameter(torch.zeros(chains, 3))
        self.closing = nn.Parameter(torch.zeros(chains, 3))

    def log_likelihood(self, emissions: Tensor, tags: Tensor, sequences: Sequences) -> Tensor:
        """Of the tag paths, [words, chains], for each sequence and chain."""
        unary, transitions = self._potentials(emissions, sequences)
        chains = torch.arange(tags.shape[1], device=tags.device)
        moves = transitions[chains, tags.roll(1, 0), tags]
        moves[sequences.firsts] = 0
        steps = unary.gather(2, tags[..., None])[..., 0] + moves
        owner = torch.as_tensor(sequences.owner, device=tags.device)
        paths = steps.new_zeros(len(sequences.firsts), len(chains)).index_add(0, owner, steps)
        reach = _scan(unary, transitions, sequences.forwards, sequences.running, torch.logsumexp)
        return paths - (reach + unary)[sequences.lasts].logsumexp(-1)

    def marginals(self, emissions: Tensor, sequences: Sequences) -> Tensor:
        unary, transitions = self._potentials(emissions, sequences)
        before = _scan(unary, transitions, sequences.forwards, sequences.running, torch.logsumexp)
        after = _scan(
            unary, transitions.mT, sequences.backwards, sequences.running, torch.logsumexp
        )
        return (before + unary + after).softmax(-1)

    def viterbi(self, emissions: Tensor, sequences: Sequences) -> np.ndarray:
        """The best tag paths: [words, chains]."""
        unary, transitions = self._potentials(emissions, sequences)
        best = unary + _scan(unary, transitions, sequences.forwards, sequences.running, torch.amax)
        # The best tag for each word, given each tag of the next word.
        pointers = (best[..., None] + transitions).argmax(-2).cpu().numpy()
        tags = best.argmax(-1).cpu().numpy()
        chains = np.arange(tags.shape[1])
        for words in np.split(sequences.backwards, np.cumsum(sequences.running[:-1]))[1:]:
            tags[words] = pointers[words[:, None], chains, tags[words + 1]]
        return tags

    def _potentials(self, emissions: Tensor, sequences: Sequences) -> tuple[Tensor, Tensor]:
        """Scores in which only a span can continue; doubles, as they add up over long texts."""
        opening, transitions = self.opening.double(), self.transitions.double()
        opening[:, CONTINUE] = transitions[:, OUT, CONTINUE] = FORBIDDEN
        unary = emissions.to(torch.float64, copy=True)
        unary[sequences.firsts] += opening
        unary[sequences.lasts] += self.closing
        return unary, transitions


def _scan(
    unary: Tensor, transitions: Tensor, order: np.ndarray, running: list[int], combine: Callable
) -> Tensor:
    """For each word and tag, the combined score of all paths that lead up to it."""
    steps = unary[order].split(running)
    reached = [torch.zeros_like(steps[0])]
    for previous, count in zip(steps, running[1:]):
        reached.append(combine((reached[-1] + previous)[:count, ..., None] + transitions, -2))
    return torch.cat(reached)[np.argsort(order)]
