"""Web and e-mail addresses, which no command converts or cuts."""

import re

_ENDINGS = "ca|com|org|net|gov|edu|info|gl|dk|io|html?|pdf|docx?|xlsx?|txt|jpg|png"
_PATH = r"[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/]"

# The look-behind and the bounds keep a search linear in the length of a word.
ADDRESS = rf"""(?x: (?<![A-Za-z0-9._+@-]) (?:
    (?i: https?:// | ftp:// | www\. ) {_PATH}
  | [A-Za-z0-9._+-]{{0,64}} @ [A-Za-z0-9_]+ (?: [.-][A-Za-z0-9_]+ )*
  | [A-Za-z0-9][A-Za-z0-9._-]{{0,100}} \. (?i: {_ENDINGS} ) (?![A-Za-z0-9]) (?: /{_PATH} )?
))"""

find_address = re.compile(ADDRESS).search
