from itertools import pairwise, product

import numpy as np
import pytest
import torch

from spacy_propaganda.heads.crf import CONTINUE, CRF, OUT, Sequences

BOUNDS = np.array([0, 2, 6, 7, 11, 14])
CHAINS = 2


def legal_paths(crf, emissions, chain):
    """Every legal tag path with its log probability."""
    paths, scores = [], []
    for path in product(range(3), repeat=len(emissions)):
        if (OUT, CONTINUE) not in pairwise((OUT, *path)):
            paths.append(path)
            scores.append(
                crf.opening[chain, path[0]]
                + sum(emissions[i, chain, tag] for i, tag in enumerate(path))
                + sum(crf.transitions[chain, a, b] for a, b in pairwise(path))
                + crf.closing[chain, path[-1]]
            )
    return torch.tensor(paths), torch.stack(scores).log_softmax(0)


@pytest.mark.parametrize("seed", range(3))
@torch.no_grad()
def test_agrees_with_enumerating_all_paths(seed):
    torch.manual_seed(seed)
    crf, sequences = CRF(CHAINS), Sequences(BOUNDS)
    for weight in crf.parameters():
        weight.normal_()
    emissions = 2 * torch.randn(BOUNDS[-1], CHAINS, 3)
    best = crf.viterbi(emissions, sequences)
    marginals = crf.marginals(emissions, sequences)
    likelihood = crf.log_likelihood(emissions, torch.tensor(best), sequences)
    for (index, (start, end)), chain in product(enumerate(pairwise(BOUNDS)), range(CHAINS)):
        paths, log_p = legal_paths(crf, emissions[start:end], chain)
        assert best[start:end, chain].tolist() == paths[log_p.argmax()].tolist()
        assert float(likelihood[index, chain]) == pytest.approx(float(log_p.max()), abs=1e-4)
        expected = (torch.eye(3)[paths] * log_p.exp()[:, None, None]).sum(0)
        assert torch.allclose(marginals[start:end, chain].float(), expected, atol=1e-4)
