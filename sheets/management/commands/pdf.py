from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sheets.transfer import importing, pdf


class Command(BaseCommand):
    help = "Make one PDF of the characters in these files."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--output", required=True, type=Path, metavar="OUT")
        parser.add_argument("--paper", choices=pdf.PAPERS, default="a4", type=str.lower)
        parser.add_argument("--clean", action="store_true", help="leave wounds out, for pencil")
        parser.add_argument("--no-notes", action="store_true", help="leave the notes out")
        parser.add_argument(
            "--anyway", action="store_true", help="print ? for a letter with no font"
        )

    def handle(self, *args: Any, files: list[Path], output: Path, **options: Any) -> None:
        printing = pdf.Printing(
            options["paper"], not options["clean"], not options["no_notes"], options["anyway"]
        )
        arrivals = importing.read_paths(files)
        characters = [(each.character, each.jpeg) for each in arrivals]
        names = ", ".join(map(str, files))
        try:
            output.write_bytes(pdf.sheets(characters, printing))
        except pdf.MissingGlyphsError as error:
            raise CommandError(
                f"{names}: {error.message} Install a font, or add --anyway."
            ) from None
        except pdf.PdfError as error:
            raise CommandError(f"{names}: {error.message}") from None
        except OSError as error:
            raise CommandError(f"{output}: {error.strerror}.") from None
        self.stderr.write(importing.warnings_of(arrivals), ending="")
