"""Every kind of export. The command line reads this before anything heavy is imported."""

from typing import NamedTuple


class Kind(NamedTuple):
    writer: str
    """A function of the manifest, the rendered folder and the folder to write in.

    It returns any of the teacher's own files that it wrote elsewhere.
    """
    files: tuple[str, ...]
    options: tuple[str, ...] = ()
    """Those of `export` that the writer takes too."""

    def files_for(self, chapters: list[str]) -> list[str]:
        return list(dict.fromkeys(name.format(chapter=c) for name in self.files for c in chapters))


KINDS = {
    "pptx": Kind("pptx:write_pptx", ("lesson.pptx",)),
    "gif": Kind("gif:write_gifs", ("clips/{chapter}.gif",)),
    "scorm": Kind("scorm:write_scorm", ("lesson-scorm.zip",)),
    "handout": Kind("handout.write:write_handout", ("handout.pdf",)),
    "notebook": Kind("notebook:export_notebook", ("lesson.ipynb",), ("data",)),
}
