import unittest

from gradescope_utils.autograder_utils.decorators import weight
from words import count, longest


class WordsTest(unittest.TestCase):
    @weight(3)
    def test_count(self):
        self.assertEqual(count("to be"), 2)

    @unittest.skip("not yet")
    def test_count_empty(self):
        self.assertEqual(count(""), 0)

    def test_longest(self):
        self.assertEqual(longest("a tiny example"), "example")

    def test_longest_tie(self):
        self.assertEqual(longest("one two"), "one")
