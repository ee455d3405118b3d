from curate.files.documents import read_yaml
from curate.workspace.plan import make_plan
from curate.workspace.recipe import parse_recipe


def test_a_steps_options_keep_their_spelling_where_text_is_wanted(tmp_path):
    path = tmp_path / "recipe.yaml"
    path.write_text("""
        name: spelling
        steps:
          - {propose: ascb.scratch, options: {topics: [1.10, True, null, 007, NA, 1984]}}
          - {propose: ascb.graph, options: {max_share: 0.50}}
    """)
    scratch, graph = make_plan(parse_recipe(read_yaml(path), {}, path), path).as_json()["steps"]
    assert scratch["options"]["topics"] == ["1.10", "True", "null", "007", "NA", "1984"]
    assert graph["options"]["max_share"] == 0.5
