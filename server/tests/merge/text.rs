use super::{assert_merges, changed, checklist, merge_texts, merged};

#[test]
fn both_add_sections_and_items_at_the_end() {
    let base = checklist("# Tasks\n\n## Search\n\n- [ ] Index\n");
    let ours = [("Index\n", "Index\n\n## Export\n\n- [ ] Write tests\n\n## Notes\n\n- Use PDF\n")];
    let theirs =
        [("Index\n", "Index\n- [ ] Rank\n\n## Notes\n\n- Use BM25\n\n## Import\n\n- [ ] Write tests\n")];
    assert_eq!(
        merged(&base, &ours, &theirs),
        "# Tasks\n\n## Search\n\n- [ ] Index\n- [ ] Rank\n\n## Export\n\n- [ ] Write tests\n\n\
         ## Notes\n\n- Use PDF\n- Use BM25\n\n## Import\n\n- [ ] Write tests\n"
    );
}

#[test]
fn a_reworded_heading_keeps_what_the_other_adds_to_it() {
    let base = checklist("## Search\n- [ ] Index\n\n## Export\n- [ ] Print\n");
    let (rename, add) = (("Search", "Finding notes"), ("- [ ] Index", "- [ ] Crawl\n- [x] Index"));
    assert_merges(&base, &[rename], &[add], &[rename, add]);
}

#[test]
fn a_removed_section_comes_back_for_a_new_item() {
    let base = checklist("## Search\n- [x] Index\n\n## Export\n- [ ] Print\n");
    assert_merges(
        &base,
        &[("## Search\n- [x] Index\n\n", "")],
        &[("Index\n", "Index\n- [ ] Rank\n")],
        &[("[x] Index", "[ ] Rank")],
    );
}

#[test]
fn tables_merge_by_row_and_cell() {
    let base =
        checklist("- [ ] Index\n\n| Part | Owner | State |\n|---|---|---|\n| api | ann | open |\n\nEnd.\n");
    let ours = [("ann | open |\n", "bob | open |\n| ui | cy | open |\n")];
    let theirs = [("open |\n", "shipped |\n| db | di | open |\n")];
    let both = [("ann | open |\n", "bob | shipped |\n| ui | cy | open |\n| db | di | open |\n")];
    assert_eq!(merged(&base, &ours, &theirs), changed(base.text(), &both));
}

#[test]
fn a_log_keeps_its_direction() {
    let base = checklist("- [ ] Index\n\n## Log\n\n### 2026-03-02\nRan.\n\n### 2026-03-01\nBegan.\n");
    assert_merges(
        &base,
        &[("Log\n", "Log\n\n### 2026-03-03\nTests pass.\n")],
        &[("Log\n", "Log\n\n### 2026-03-04\nTests pass.\n")],
        &[("Log\n", "Log\n\n### 2026-03-04\nTests pass.\n\n### 2026-03-03\nTests pass.\n")],
    );
}

#[test]
fn paragraphs_and_code_stay_whole() {
    let base = checklist("- [ ] Index\n\nNotes follow.\n");
    let ours = "\n**Ann**\n- tests pass\n\n```sh\nmake\n```\n";
    let theirs = "\n**Bob**\n- tests pass\n\n```sh\nmake lint\n```\n";
    let result = merge_texts(&base, &format!("{}{ours}", base.text()), &format!("{}{theirs}", base.text()));
    assert_eq!(result.unwrap().text, format!("{}{ours}{theirs}", base.text()));
}

#[test]
fn prose_merges_by_word() {
    let base = checklist("- [ ] Index\n\nSearch is slow and the index is small.\n");
    let (speed, size) = (("slow", "quick"), ("small", "large"));
    assert_merges(&base, &[speed], &[size], &[speed, size]);
    let result = merged(&base, &[("small.", "small. Ann checked.")], &[("small.", "small. Bob too.")]);
    assert!(result.ends_with("small. Ann checked. Bob too.\n"), "{result}");
    assert!(merged(&base, &[speed], &[("slow", "broken")]).contains("<<<<<<<"));
}

#[test]
fn the_way_a_file_is_saved_survives() {
    let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let [base, ours, theirs, both] =
        ["- [ ] A\n", "- [x] A\n- [ ] B\n", "- [ ] A\n- [ ] C\n", "- [x] A\n- [ ] B\n- [ ] C\n"];
    assert_eq!(
        merge_texts(&checklist(&saved(base)), &saved(ours), &saved(theirs)).unwrap().text,
        saved(both)
    );
    assert_eq!(merge_texts(&checklist(base), ours, &saved(theirs)).unwrap().text, saved(both));
}

#[test]
fn a_footer_stays_below_the_sections_that_both_add() {
    let base = checklist("## Search\n- [ ] Index\n\n---\n*Made by hand*\n");
    let (ours, theirs) = ("## Export\n- [ ] Print\n\n---", "## Import\n- [ ] Parse\n\n---");
    assert_eq!(
        merged(&base, &[("---", ours)], &[("---", theirs)]),
        "## Search\n- [ ] Index\n\n## Export\n- [ ] Print\n\n## Import\n- [ ] Parse\n\n---\n*Made by hand*\n"
    );
    let reword = ("hand", "script");
    assert_merges(&base, &[("---", ours)], &[reword], &[("---", ours), reword]);
}

#[test]
fn a_remark_follows_the_end_of_a_longer_title() {
    let base = checklist("- [ ] Add a cache\n");
    let tick = ("[ ] Add a cache", "[x] Add a cache (in memory)");
    assert_merges(&base, &[tick], &[("cache", "cache layer")], &[tick, ("cache", "cache layer")]);
}

#[test]
fn a_heading_that_splits_a_section_takes_the_other_branchs_changes_along() {
    let base =
        checklist("## Work\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n\n| Part |\n|---|\n| api |\n| ui |\n");
    let split = ("- [ ] Rank", "\n## Later\n- [ ] Rank");
    let (add, remove) = (("Rank\n", "Rank\n- [ ] Stem\n"), ("| api |\n", ""));
    assert_merges(&base, &[split], &[add, remove], &[split, add, remove]);
}

#[test]
fn a_heading_above_a_whole_list_takes_a_new_last_item_along() {
    let base = checklist("- [ ] Index\n- [ ] Rank\n");
    let (title, add) = (("- [ ] Index", "# Search\n\n- [ ] Index"), ("Rank\n", "Rank\n- [ ] Stem\n"));
    assert_merges(&base, &[title], &[add], &[title, add]);
    let tick = ("[ ] Index", "[x] Index");
    assert_merges(&base, &[title, tick], &[add], &[title, tick, add]);
}
