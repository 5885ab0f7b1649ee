# Undo what is left of tokenisation in the Hansard's English, before iu-tokenize --undo.
s/ [’'] (s|t|m|d|ll|re|ve)( |$)/'\1\2/g
s/s ’ /s' /g
# A spaced hyphen before a small letter was inside a word: long - term.
s/([[:alnum:]]) - ([[:lower:]]+[ ,.;])/\1-\2/g
s/([0-9]{4}) - ([0-9]{2})/\1-\2/g
