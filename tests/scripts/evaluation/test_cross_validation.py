from spacy.training import Corpus
from thinc.api import Adam

from scripts.data.mixes import FOLDS
from scripts.evaluation.cross_validate import cross_tuned
from scripts.recipes import runs
from scripts.recipes.distil import taught_docs
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.training.schedule import LEARN_RATE
from spacy_propaganda.training.tuning import Candidate
from tests import tiny


def test_a_folds_tuning_does_not_depend_on_its_own_gold():
    raw = [[Candidate(0, 4, tiny.SMEARS, 0.3 + i / 100, 4, 1)] for i in range(50)]
    gold = [Record(i, "text", [TextSpan(0, 4, tiny.SMEARS)] * (i > 20)) for i in range(50)]
    before = cross_tuned(gold, raw)
    for record in gold[::FOLDS]:
        record.spans = []
    after = cross_tuned(gold, raw)
    assert [old == new for old, new in zip(before, after)] == [True] + [False] * 4


def test_a_run_is_repeated_only_when_its_inputs_change(backbone, tmp_path):
    def trained_at(records):
        data = runs.write_docs(records, tmp_path / "data.spacy")
        settings = {"vars.backbone": backbone, LEARN_RATE: 6e-4}
        pipeline = runs.train(tmp_path / "run", "one_pass", data, epochs=2, settings=settings)
        return (pipeline / "meta.json").stat().st_mtime_ns

    assert trained_at(tiny.FLAT) == trained_at(tiny.FLAT) != trained_at(tiny.OVERLAPPING)


def test_a_student_learns_what_only_its_teacher_was_told(trained, backbone, tmp_path):
    trained("one_pass").to_disk(tmp_path)
    taught = taught_docs(tmp_path, [Record(r.id, r.text) for r in tiny.OVERLAPPING])
    student = tiny.overfit(tiny.build("one_pass", backbone), steps=0)
    examples, optimizer = list(Corpus(taught)(student)), Adam(0.003)
    for _ in range(150):
        student.update(examples, sgd=optimizer)
    tiny.assert_learnt(student)
