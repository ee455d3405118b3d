import pytest

from curate.build import build
from curate.files.shipped import shipped
from curate.workspace.releases import OpenedRelease


@pytest.fixture(scope="session")
def sample_graph():
    return shipped("releases", "sources", "sample-graph.ttl")


@pytest.fixture(scope="session")
def ascb_release(sample_graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ascb")
    build("ascb", graph=[sample_graph], count=30, out=folder / "release", workspace=folder / "work")
    return OpenedRelease(folder / "release")
