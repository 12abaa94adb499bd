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
  '**/.[Ss][Pp][Ee][Cc]-[Ww][Oo][Rr][Kk][Ff][Ll][Oo][Ww]/[Ss][Pp][Ee][Cc][Ss]/*/*.[Mm][Dd]', // .spec-workflow/specs/*/*.md
  '**/.[Tt][Uu][Rr][Bb][Oo]/**/*.[Mm][Dd]', // .turbo/**/*.md
  '**/@[Ff][Ii][Xx]_[Pp][Ll][Aa][Nn].[Mm][Dd]', // @fix_plan.md
  '**/[Cc][Oo][Nn][Dd][Uu][Cc][Tt][Oo][Rr]/[Tt][Rr][Aa][Cc][Kk][Ss]/*/[Pp][Ll][Aa][Nn].[Mm][Dd]', // conductor/tracks/*/plan.md
  '**/[Dd][Oo][Cc][Ss]/[Pp][Ll][Aa][Nn][Ss]/*[Pp][Ll][Aa][Nn].[Mm][Dd]', // docs/plans/*plan.md
  '**/[Dd][Oo][Cc][Ss]/[Pp][Ll][Aa][Nn][Ss]/20*.[Mm][Dd]', // docs/plans/20*.md
  '**/[Dd][Oo][Cc][Ss]/[Ss][Uu][Pp][Ee][Rr][Pp][Oo][Ww][Ee][Rr][Ss]/[Pp][Ll][Aa][Nn][Ss]/*.[Mm][Dd]', // docs/superpowers/plans/*.md
  '**/[Ff][Ii][Xx]_[Pp][Ll][Aa][Nn].[Mm][Dd]', // fix_plan.md
  '**/[Pp][Ll][Aa][Nn][Ss]/*/[Aa][Dd][Rr]/*.[Mm][Dd]', // plans/*/adr/*.md
  '**/[Pp][Ll][Aa][Nn][Ss]/*/[Dd][Ee][Cc][Ii][Ss][Ii][Oo][Nn][Ss].[Mm][Dd]', // plans/*/decisions.md
  '**/[Pp][Ll][Aa][Nn][Ss]/*/[Dd][Ee][Ss][Ii][Gg][Nn].[Mm][Dd]', // plans/*/design.md
  '**/[Pp][Ll][Aa][Nn][Ss]/*/[Rr][Ee][Ll][Ee][Aa][Ss][Ee]-[Cc][Hh][Ee][Cc][Kk][Ll][Ii][Ss][Tt].[Mm][Dd]', // plans/*/release-checklist.md
  '**/[Pp][Ll][Aa][Nn][Ss]/*/[Rr][Ee][Tt][Rr][Oo].[Mm][Dd]', // plans/*/retro.md
  '**/[Pp][Ll][Aa][Nn][Ss]/*/[Rr][Ee][Vv][Ii][Ee][Ww].[Mm][Dd]', // plans/*/review.md
  '**/[Ss][Pp][Ee][Cc][Ss]/*/[Pp][Ll][Aa][Nn].[Mm][Dd]', // specs/*/plan.md
  '**/[Tt][Aa][Ss][Kk]_[Pp][Ll][Aa][Nn].[Mm][Dd]', // task_plan.md
  '**/[Tt][Aa][Ss][Kk][Ss].[Mm][Dd]', // tasks.md
  '**/[Tt][Aa][Ss][Kk][Ss]/*/[Pp][Ll][Aa][Nn].[Jj][Ss][Oo][Nn]', // tasks/*/plan.json
  '**/[Tt][Aa][Ss][Kk][Ss]/*_*/[Ss][Pp][Ee][Cc].[Mm][Dd]', // tasks/*_*/spec.md
];
