// Generated from the dialects by `UPDATE_DOCS=1 cargo test --lib generated`.

/** The plan files that are not Markdown. */
export const DATA_FILES: readonly string[] = [
  '**/.[Aa][Cc]/[Pp][Ll][Aa][Nn][Ss]/*/[Cc][Hh][Ee][Cc][Kk][Pp][Oo][Ii][Nn][Tt].[Jj][Ss][Oo][Nn]', // .ac/plans/*/checkpoint.json
  '**/.[Oo][Pp][Ee][Nn][Ss][Pp][Ee][Cc].[Yy][Aa][Mm][Ll]', // .openspec.yaml
  '**/[Aa][Rr][Cc][Hh][Ii][Tt][Ee][Xx][Tt].[Jj][Ss][Oo][Nn]', // architext.json
  '**/[Rr][Oo][Aa][Dd][Mm][Aa][Pp].[Jj][Ss][Oo][Nn]', // roadmap.json
  '**/[Tt][Aa][Ss][Kk][Ss]/*/[Pp][Ll][Aa][Nn].[Jj][Ss][Oo][Nn]', // tasks/*/plan.json
];
