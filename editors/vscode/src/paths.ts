// Generated from the dialects by `UPDATE_DOCS=1 cargo test --lib generated`.

/** The plan files that are not Markdown. */
export const DATA_FILES: readonly string[] = [
  '**/.[Aa][Cc]/[Pp][Ll][Aa][Nn][Ss]/*/[Cc][Hh][Ee][Cc][Kk][Pp][Oo][Ii][Nn][Tt].[Jj][Ss][Oo][Nn]', // .ac/plans/*/checkpoint.json
  '**/.[Oo][Pp][Ee][Nn][Ss][Pp][Ee][Cc].[Yy][Aa][Mm][Ll]', // .openspec.yaml
  '**/[Aa][Rr][Cc][Hh][Ii][Tt][Ee][Xx][Tt].[Jj][Ss][Oo][Nn]', // architext.json
  '**/[Rr][Oo][Aa][Dd][Mm][Aa][Pp].[Jj][Ss][Oo][Nn]', // roadmap.json
  '**/[Tt][Aa][Ss][Kk][Ss]/*/[Pp][Ll][Aa][Nn].[Jj][Ss][Oo][Nn]', // tasks/*/plan.json
];

/** The names that suggest a plan, unlike `design.md`. */
export const PLAN_SIGNS: readonly string[] = [
  '**/*[Tt][Aa][Ss][Kk][Ss].[Mm][Dd]', // *tasks.md
  '**/.[Aa][Cc]/[Pp][Ll][Aa][Nn][Ss]/**/*.[Mm][Dd]', // .ac/plans/**/*.md
  '**/.[Aa][Cc]/[Pp][Ll][Aa][Nn][Ss]/*/[Cc][Hh][Ee][Cc][Kk][Pp][Oo][Ii][Nn][Tt].[Jj][Ss][Oo][Nn]', // .ac/plans/*/checkpoint.json
  '**/.[Aa][Rr][Cc][Hh][Ii][Tt][Ee][Xx][Tt]/**/*.[Mm][Dd]', // .architext/**/*.md
  '**/.[Kk][Ii][Rr][Oo]/[Ss][Pp][Ee][Cc][Ss]/**/*.[Mm][Dd]', // .kiro/specs/**/*.md
  '**/.[Oo][Pp][Ee][Nn][Ss][Pp][Ee][Cc].[Yy][Aa][Mm][Ll]', // .openspec.yaml
  '**/.[Tt][Uu][Rr][Bb][Oo]/**/*.[Mm][Dd]', // .turbo/**/*.md
  '**/@[Ff][Ii][Xx]_[Pp][Ll][Aa][Nn].[Mm][Dd]', // @fix_plan.md
  '**/[Ff][Ii][Xx]_[Pp][Ll][Aa][Nn].[Mm][Dd]', // fix_plan.md
  '**/[Tt][Aa][Ss][Kk][Ss].[Mm][Dd]', // tasks.md
  '**/[Tt][Aa][Ss][Kk][Ss]/*/[Pp][Ll][Aa][Nn].[Jj][Ss][Oo][Nn]', // tasks/*/plan.json
  '**/[Tt][Aa][Ss][Kk][Ss]/*_*/[Ss][Pp][Ee][Cc].[Mm][Dd]', // tasks/*_*/spec.md
];
