"""Small workbooks, from rows of values. A pair is a value and its number format."""

import io
import zipfile

import openpyxl


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for line, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(line, column, value[0] if isinstance(value, tuple) else value)
                if isinstance(value, tuple):
                    cell.number_format = value[1]
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def xlsx(**sheets):
    return saved(workbook(**sheets))


def ods(rows, last):
    """A cell that starts with "office:" is the attributes of a typed one, then | and its text."""

    def cell(text):
        if text.startswith("office:"):
            attributes, _, shown = text.partition("|")
            return f"<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>"
        opening = '<table:table-cell office:value-type="string">'
        return f"{opening}<text:p>{text}</text:p></table:table-cell>"

    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in (*rows, last)
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Plan">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()
