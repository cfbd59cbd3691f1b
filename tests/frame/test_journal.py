import random
import tracemalloc

from glsim.drawing.draw_list import DrawList
from glsim.frame import journal as journals
from glsim.frame.journal import Journal, checksum
from glsim.input.latch import Snapshot


def live(journal, rng, updates):
    """Step, and return what each update was told."""
    told = []
    for _ in range(updates):
        snapshot = journal.begin_update(Snapshot(cursor=(rng.random(), 0.0)))
        questions = int(snapshot.cursor[0] * 4)
        told.append(
            (snapshot, [(journal.now(), journal.answer("n", rng.random)) for _ in range(questions)])
        )
    return told


def test_a_replay_is_told_the_same_until_it_is_taken_over_and_time_never_runs_back():
    rng = random.Random(0)
    journal = Journal(Snapshot())
    told = live(journal, rng, 30)
    for _ in range(40):
        journal, kept = journal.for_replay(), rng.randrange(len(told) + 1)
        assert live(journal, rng, kept) == told[:kept]
        if rng.random() < 0.5:
            journal.take_over()
            told = told[:kept] + live(journal, rng, rng.randrange(1, 20))
        times = [now for _, answers in told for now, _ in answers]
        assert times == sorted(times)


def test_a_moved_slider_holds_through_the_old_future_and_the_next_replay():
    journal = Journal(Snapshot())
    live(journal, random.Random(0), 4)
    journal = journal.for_replay()
    live(journal, random.Random(0), 1)
    journal.move_slider("e", 1.0)
    told = live(journal.for_replay(), random.Random(0), 4)
    assert [dict(snapshot.sliders) for snapshot, _ in told] == [{}] + [{"e": 1.0}] * 3


def test_memory_is_bounded_and_what_fitted_can_still_be_replayed(monkeypatch):
    monkeypatch.setattr(journals, "MOST_BYTES", 1_000_000)
    journal, rng = Journal(Snapshot()), random.Random(0)
    tracemalloc.start()
    for _ in range(50):
        live(journal, rng, 100)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 1_200_000
    assert (journal.holds(500), journal.holds(5000)) == (True, False)


def test_any_changed_byte_of_a_frame_changes_its_checksum():
    rng = random.Random(1)
    records = rng.randbytes(64 * 500)
    for place in rng.sample(range(len(records)), 200):
        changed = bytearray(records)
        changed[place] ^= 1 << rng.randrange(8)
        assert checksum(DrawList(bytes(changed))) != checksum(DrawList(records))
