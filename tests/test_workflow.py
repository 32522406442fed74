"""The release workflow, which only GitHub can run."""

import re
from pathlib import Path

import yaml

from release.windows import ROOT, ZIP

# The base loader leaves the key `on` a word.
WORKFLOW = yaml.load((ROOT / ".github/workflows/release.yml").read_text("utf-8"), yaml.BaseLoader)
BUILD, ATTACH = WORKFLOW["jobs"]["windows"], WORKFLOW["jobs"]["attach"]
STEPS = [step for job in WORKFLOW["jobs"].values() for step in job["steps"]]
FIRST_ON_NODE_24 = {"checkout": 5, "upload-artifact": 6, "download-artifact": 7}


def inputs(job, action):
    (step,) = (step for step in job["steps"] if step.get("uses", "").startswith(f"{action}@"))
    return step.get("with", {})


def test_only_githubs_own_actions_are_used_and_none_needs_node_20():
    used = [re.fullmatch(r"actions/(.+)@v(\d+)", step["uses"]) for step in STEPS if "uses" in step]
    assert used and all(int(action[2]) >= FIRST_ON_NODE_24[action[1]] for action in used)


def test_a_tag_makes_a_draft_and_nothing_publishes_it():
    assert {event: list(only) for event, only in WORKFLOW["on"].items()} == {"push": ["tags"]}
    script = ATTACH["steps"][-1]["run"]
    assert re.findall(r"gh release (\w+)", script) == ["view", "create", "upload"]
    assert re.search(r"release create .* --draft ", script)


def test_only_the_job_that_attaches_may_write_and_it_runs_none_of_our_code():
    assert WORKFLOW["permissions"] == {}
    granted = {name: job.get("permissions") for name, job in WORKFLOW["jobs"].items()}
    assert granted == {"windows": {"contents": "read"}, "attach": {"contents": "write"}}
    assert inputs(BUILD, "actions/checkout")["persist-credentials"] == "false"
    download, attach = ATTACH["steps"]
    assert download["uses"].startswith("actions/download-artifact@")
    assert all(line.startswith("gh ") for line in attach["run"].splitlines())


def test_a_tags_name_is_never_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in STEPS)


def test_the_zip_that_is_attached_is_the_one_that_was_tested():
    uploaded = inputs(BUILD, "actions/upload-artifact")
    assert any(step.get("run", "").endswith("run.py test --wine") for step in BUILD["steps"])
    assert Path(uploaded["path"]) == ZIP.relative_to(ROOT)
    assert ATTACH["needs"] == "windows"
    assert inputs(ATTACH, "actions/download-artifact")["name"] == uploaded["name"]
    assert f" {ZIP.name} " in ATTACH["steps"][-1]["run"]
