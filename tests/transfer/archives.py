import io
from zipfile import ZipFile

from nightledger.transfer.packing import pack


def contents(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(exporter):
    pack(exporter, file := io.BytesIO())
    return contents(file)


def zipped(files):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file
