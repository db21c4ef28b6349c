"""python -m pca_explainer.translating [--check] [LANGUAGE]..."""

import sys

import click
from babel import Locale, UnknownLocaleError

from pca_explainer.languages import FOLDER, offered
from pca_explainer.translating.catalogues import faults, update
from pca_explainer.translating.english import english_entries
from pca_explainer.translating.examples import examples


@click.command()
@click.argument("languages", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and only list the faults.")
def main(languages: tuple[str, ...], check: bool) -> None:
    """Bring these catalogues, or all, up to date with the English. A new tag starts a new one."""
    try:
        locales = [Locale.parse(tag.replace("-", "_")) for tag in languages or offered()[1:]]
    except (UnknownLocaleError, ValueError) as error:
        raise click.UsageError(f"{error}. Give a tag such as de or pt-BR.") from error
    paths = [FOLDER / f"{locale}.po" for locale in locales]
    english = english_entries({} if check else examples())
    found = []
    for path in paths:
        if not check:
            update(path, english)
        elif not path.exists():
            raise click.UsageError(f"There is no {path.name}. Leave out --check to start it.")
        found += [f"{path.name}: {fault}" for fault in faults(path, english)]
    click.echo("\n".join(found) if check and found else f"Entries that need work: {len(found)}.")
    sys.exit(check and bool(found))


main()
