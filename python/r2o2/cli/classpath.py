"""Print the Java class path of R2O2 and its libraries."""

import argparse
import os

from r2o2 import jvm
from r2o2.cli.output import ExitStatus, print_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This command has no options."""


def run(arguments: argparse.Namespace) -> ExitStatus:
    jars = [str(jar) for jar in jvm.get_classpath()]
    print_report({"classpath": jars}, [os.pathsep.join(jars)], as_json=arguments.json)
    return ExitStatus.DONE
