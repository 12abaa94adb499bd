//! A new plan, under the slug that `/ac:plan` would give its topic.

use std::path::Path;

use jiff::ZonedDateTime;

use crate::dialects::shared::slug::hyphenated;
use crate::model::Skeleton;

const STOP_WORDS: &str = "the a an of to in on at with by for from and or but as is are was were be ile bir bu su icin \
    gibi kadar cok az ya ve veya altinda ustunde uzerinde icinde disinda ki mi mu olarak calisak calismak yapalim yapmak \
    kuralim kurmak gelistirelim gelistirme projesi proje uygulamasi uygulama sistemi sistem";
const STACK_WORDS: &str = "laravel vue nuxt react svelte astro next jetstream livewire escape_argumentia django flask rails spring \
    express hono trpc graphql grpc kafka redis postgres postgresql mysql mongodb sqlite tailwind prisma drizzle vitest \
    jest pest bun node nodejs deno typescript javascript python golang rust kotlin swift flutter html markdown md mcp \
    cli api server db cache webhook websocket sdk";

pub fn slug(topic: &str) -> String {
    let is_in = |list: &str, token: &str| {
        let plain = |c| {
            "ıİşçöüğŞÇÖÜĞ"
                .chars()
                .zip("iiscougscoug".chars())
                .find(|(turkish, _)| *turkish == c)
                .map_or(c, |(_, plain)| plain)
        };
        let token = token.chars().map(plain).collect::<String>().to_lowercase();
        list.split(' ').any(|word| word == token)
    };
    let mut tokens = topic.split_whitespace().peekable();
    tokens.next_if(|first| first.starts_with('/') && first.matches('/').count() >= 2);
    let mut kept: Vec<&str> = tokens.filter(|token| !is_in(STOP_WORDS, token)).collect();
    kept.sort_by_key(|token| !is_in(STACK_WORDS, token));
    kept.truncate(5);
    hyphenated(&kept.join(" "))
}

pub fn skeleton(slug: &str, title: &str, now: &ZonedDateTime) -> Skeleton {
    let root = Path::new(".ac/plans").join(slug);
    let section = |name: &&str| match *name {
        "Steps" => format!("## Steps\n\n### Wave 1\n\n- [ ] **Step 1**: <title>\n{STEP}"),
        _ => format!("## {name}\n\n<fill>\n"),
    };
    let text = format!(
        "# Plan: {title}\n\n**Steps**: 1\n**Waves**: 1\n**Generated**: {}\n**Codebase State**: <state>\n**Auto mode**: false\n**QA**: false\n\n{}",
        now.strftime("%Y-%m-%dT%H:%M:%S%:z"),
        super::rules::SECTIONS.iter().map(section).collect::<Vec<_>>().join("\n"),
    );
    let folders = vec![root.join("research"), root.join("evidence")];
    Skeleton { files: vec![(root.join("plan.md"), text)], folders, root, ignored: Some(".ac/") }
}

const STEP: &str = "    - **Type**: code
    - **Tier**: junior
    - **Why this tier**: <reason>
    - **Files**: <paths>
    - **Description**: <what changes>
    - **References**: <path and line>
    - **Done when**: <a check that passes>
    - **QA**: <how to try it>
    - **Must NOT**: <what stays as it is>
";

#[cfg(test)]
mod tests {
    use super::slug;

    #[test]
    fn slugs() {
        assert_eq!(slug("Add a retry to the Redis cache"), "redis-cache-add-retry");
        assert_eq!(slug("/srv/shop/api Vue için bir sepet uygulaması"), "vue-sepet");
        assert_eq!(slug("one two three four five Rust"), "rust-one-two-three-four");
        assert_eq!(slug("the ../.. of"), "unnamed-plan");
    }
}
