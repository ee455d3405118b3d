import pytest

from curate.build import build
from curate.families.iknow import synthesis
from curate.files.shipped import shipped
from curate.propose.session import propose
from curate.workspace.releases import OpenedRelease


@pytest.fixture(scope="session")
def sample_graph():
    return shipped("releases", "sources", "sample-graph.ttl")


@pytest.fixture(scope="session")
def release(tmp_path_factory, sample_graph):
    """One knowledge base of each variant."""
    folder = tmp_path_factory.mktemp("iknow")
    return OpenedRelease(
        build("iknow", graph=[sample_graph], count=36, out=folder / "out", workspace=folder / "work").folder
    )


@pytest.fixture(scope="session")
def prepared(tmp_path_factory, sample_graph):
    """What the proposer gathers from the sample graph."""
    workspace, found, prepare = tmp_path_factory.mktemp("materials"), [], synthesis.prepare
    propose("iknow.rules", graph=[sample_graph], workspace=workspace)
    propose("iknow.wordings", workspace=workspace)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(synthesis, "prepare", lambda *given: found.append(prepare(*given)) or found[0])
        propose("iknow.knowledge-bases", count=1, workspace=workspace)
    return found[0]


@pytest.fixture
def town(tmp_path):
    """A small graph in which birthplace, workplace and school all predict citizenship, and a rules.tsv that says so."""
    facts = [(f"City {n}", "country", f"Land {n % 12}") for n in range(24)]
    facts += [(f"School {n}", "country", f"Land {n % 12}") for n in range(24)]
    for n in range(48):
        facts += [
            (f"Person {n}", "place of birth", f"City {n % 24}"),
            (f"Person {n}", "work location", f"City {(n + 12) % 24}"),
            (f"Person {n}", "educated at", f"School {n % 24}"),
            (f"Person {n}", "country of citizenship", f"Land {n % 12}"),
        ]
    hops = ("place_of_birth", "work_location", "educated_at")
    rules = [f"{hop}(x,y) & country(y,z) -> country_of_citizenship(x,z)" for hop in hops]
    (tmp_path / "town.tsv").write_text("".join(f"{s}\t{r.replace(' ', '_')}\t{o}\n" for s, r, o in facts))
    (tmp_path / "rules.tsv").write_text("\n".join(["rule", *rules]) + "\n")
    return tmp_path / "town.tsv"
