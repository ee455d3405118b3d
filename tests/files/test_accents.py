import unicodedata

import pytest

from curate.files.accents import normal_form

FORMS = ("NFC", "NFD", "NFKC", "NFKD")


@pytest.mark.parametrize("form", FORMS)
def test_long_text_of_any_language_gets_unicodes_own_form(form):
    text = ("Vie\u0302\u0323t" + "か\u3099ｶﾞ" * 300 + "\u1112\u1161\u11ab" * 300 + "─" * 300) * 5
    assert normal_form(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("run", ["\u0301\u0316", "\u0301\uff9e"])
def test_a_run_of_accents_is_put_in_order_only_piece_by_piece(run):
    piece = unicodedata.normalize("NFKD", run * 50)
    assert normal_form("NFKD", run * 5000) == piece * 100
