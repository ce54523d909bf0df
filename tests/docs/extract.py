"""Usage: extract.py ROOT OUT.cc

Makes one program of the C++ blocks in ROOT's README.md and docs/, which runs each on every target.
A block is the body of a function, or a whole program if it defines `main`, and must check its
result with `assert`. A block whose fence says `from=PATH` is a quotation instead, and must stand in
that file, whitespace aside.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^ *```(?P<info>.*)\n(?P<code>(?:.*\n)*?) *```$", re.MULTILINE)
INCLUDE = re.compile(r"^ *#include .*$", re.MULTILINE)
CPP = {"cpp", "c++", "cc", "cxx"}

PRELUDE = """\
#undef NDEBUG
#include <lanewise/lanewise.h>

#include <cassert>
#include <iostream>

namespace lw = lanewise;
"""

MAIN = """\
int main() {
  for (const lw::Target target : lw::supported_targets()) {
    std::cout << "Examples on " << lw::target_name(target) << std::endl;
    for (const auto example : kExamples) {
      if (!lw::set_target(target) || example() != 0) return 1;
    }
  }
}
"""


@dataclass(frozen=True)
class Block:
    page: Path
    line: int  # Of the first line of code.
    info: list[str]
    code: str

    @property
    def source(self) -> str | None:
        """The file that it quotes."""
        paths = (word.removeprefix("from=") for word in self.info if word.startswith("from="))
        return next(paths, None)

    @property
    def is_example(self) -> bool:
        return self.source is None and not CPP.isdisjoint(self.info[:1])


def blocks_of(page: Path) -> Iterator[Block]:
    text = page.read_text(encoding="utf-8")
    for match in FENCE.finditer(text):
        line = text.count("\n", 0, match.start("code")) + 1
        yield Block(page, line, match["info"].split(), match["code"])


def squeezed(text: str) -> str:
    return " ".join(text.split())


def fault_of(block: Block, root: Path) -> str | None:
    if block.source is not None:
        path = root / block.source
        if not path.is_file():
            return f"there is no file {block.source}"
        if squeezed(block.code) not in squeezed(path.read_text(encoding="utf-8")):
            return f"this is no longer in {block.source}"
    if block.is_example and "assert(" not in block.code:
        return "an example must check its result with assert"
    return None


def definition(block: Block, name: str) -> str:
    """The example as `name::main`, with errors pointing into its page."""
    code = f'#line {block.line} "{block.page}"\n{INCLUDE.sub("", block.code)}'
    if "int main()" not in code:
        code = f"int main() {{\n{code}return 0;\n}}\n"
    return f"namespace {name} {{\n{code}}}\n"


def program(examples: list[Block]) -> str:
    includes = sorted({line for block in examples for line in INCLUDE.findall(block.code)})
    names = [f"example_{index}" for index in range(len(examples))]
    table = "constexpr int (*kExamples[])() = {" + ", ".join(f"{n}::main" for n in names) + "};"
    definitions = map(definition, examples, names, strict=True)
    return "\n".join([PRELUDE, *includes, *definitions, table, MAIN])


def main(root: Path, out: Path) -> None:
    pages = [root / "README.md", *sorted((root / "docs").rglob("*.md"))]
    blocks = [block for page in pages for block in blocks_of(page)]
    faults = [f"{b.page}:{b.line}: error: {fault}" for b in blocks if (fault := fault_of(b, root))]
    if faults:
        sys.exit("\n".join(faults))
    text = program([block for block in blocks if block.is_example])
    # An untouched file is not compiled again.
    if not out.exists() or out.read_text(encoding="utf-8") != text:
        out.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
