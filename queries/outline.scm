; The blocks that planls reads from tree-sitter-md's block grammar.
; server/syntax/window.rs matches on these capture names.

(list_item) @item

(atx_heading) @heading

(setext_heading) @underlined

(fenced_code_block) @fence

(html_block) @html

(block_quote) @quote

(paragraph) @prose

(thematic_break) @prose

(indented_code_block) @prose
