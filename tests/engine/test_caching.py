"""Memoization."""

from honk.caching import memoize


def test_a_call_gets_only_the_result_for_its_own_arguments():
    describe_call = memoize(8)(lambda *args, **kwargs: repr((args, kwargs)))
    calls = [((1,), {}), ((True,), {}), ((1,), {"sign": "+"}), ((1,), {"sign": "-"}), ((1,), {"unit": "-"})]
    assert [describe_call(*args, **kwargs) for args, kwargs in calls] == list(map(repr, calls))


def test_equal_texts_share_a_result_and_the_least_recently_used_is_evicted():
    create_list = memoize(2)(lambda text: [text])
    first, second = create_list("a1"), create_list("b")
    assert create_list(f"a{len(first)}") is first
    create_list("c")
    assert (create_list("a1") is first, create_list("b") is second) == (True, False)
