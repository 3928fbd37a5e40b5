"""The command line. Each command lives beside the work that it does."""

import click

from loopcheck.commands import browse, evaluate, live, run


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="loopcheck")
def main() -> None:
    """Check a tool-calling agent from the wire, against a strict mock server.

    Exit status: 0 when all holds, 1 on a finding, 2 when loopcheck could not do its job.
    """


for command in (
    run.run,
    browse.list_scenarios,
    browse.show,
    browse.rules,
    live.live,
    evaluate.evaluate,
):
    main.add_command(command)
