"""The command line."""

import sys

import click

from loopcheck.commands import browse, evaluate, lint, live, record, run, serve, view


@click.group(
    commands=[
        run.run,
        browse.list_scenarios,
        browse.show,
        browse.rules,
        lint.lint,
        serve.serve,
        record.record,
        live.live,
        view.view,
        evaluate.evaluate,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="loopcheck")
def main() -> None:
    """Check a tool-calling agent from the wire, against a strict mock server.

    Exit status: 0 when all holds, 1 on a finding, 2 when loopcheck could not do its job.
    """
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
