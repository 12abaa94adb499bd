; inherits: markdown

; Markers, tags and claims, for Helix and Neovim. Helix reads the line above; Neovim lays these
; captures over its own Markdown highlights.
;
; The block grammar has no node for a word, so a marker that is not a plain box colours its item's
; title. Capture names are ones that both editors' themes know, and the patterns keep to what Rust's
; and Vim's regular expressions share. A later pattern wins.

; An open task with the tag [P0].
(list_item
  (task_list_marker_unchecked)
  (paragraph (inline) @constant.plan.urgent)
  (#match? @constant.plan.urgent "\\[P0\\]"))

; Done.
(list_item
  (task_list_marker_checked) @diff.plus.plan.done
  (paragraph (inline) @comment.plan.done))

; Skipped.
(list_item
  (paragraph (inline) @comment.plan.skipped)
  (#match? @comment.plan.skipped "^\\[-\\] "))

; In progress.
(list_item
  (paragraph (inline) @string.special.plan.active)
  (#match? @string.special.plan.active "^\\[[~/]\\] "))

; Claimed.
(list_item
  (task_list_marker_unchecked)
  (paragraph (inline) @string.special.plan.claim)
  (#match? @string.special.plan.claim "\\[CLAIMED:"))

; Blocked, by marker or by tag.
(list_item
  (paragraph (inline) @diff.minus.plan.blocked)
  (#match? @diff.minus.plan.blocked "^\\[(!\\] |BLOCKED)"))
