import pytest

from rules.campaign.umpire.commands import SetOption
from tests.table import ALICE, Table


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("treshold", "dice", "Did you mean thresholds"),
        ("thresholds", "coins", "cards or dice"),
        ("decision_hours", "0", "from 1 to 336"),
        ("recruits", "10d6", "up to 60"),
        ("kafer_thresholds", "5 3", "3 numbers"),
    ],
)
def test_a_wrong_option_or_value_is_refused(name, value, cause):
    assert cause in Table().refused(SetOption(name=name, value=value))


def test_only_an_umpire_sets_an_option_in_whatever_case():
    table, command = Table(), SetOption(name="Hail Limit", value="ROW")
    assert "Only an umpire" in table.refused(command, ALICE)
    table.do(command)
    assert table.campaign.options.hail_limit == "row"
