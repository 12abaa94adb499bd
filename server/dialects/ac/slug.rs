//! The slug that `/ac:plan` would give a topic.

use crate::dialects::shared::slug::hyphenated;
use crate::text::words::is_listed;

const MOST_WORDS: usize = 5;
/// English, then Turkish without its accents.
const STOP_WORDS: &str = "the a an of to in on at with by for from and or but as is are was were be \
    ile bir bu su icin gibi kadar cok az ya ve veya altinda ustunde uzerinde icinde disinda ki mi mu \
    olarak calisak calismak yapalim yapmak kuralim kurmak gelistirelim gelistirme projesi proje \
    uygulamasi uygulama sistemi sistem";
/// These words come first in a slug.
const STACK_WORDS: &str = "laravel vue nuxt react svelte astro next jetstream livewire inertia django flask \
    rails spring express hono trpc graphql grpc kafka redis postgres postgresql mysql mongodb sqlite \
    tailwind prisma drizzle vitest jest pest bun node nodejs deno typescript javascript python golang rust \
    kotlin swift flutter html markdown md mcp cli api server db cache webhook websocket sdk";

pub fn slug(topic: &str) -> String {
    let mut words: Vec<&str> = topic.split_whitespace().collect();
    if words.first().is_some_and(|first| is_absolute_path(first)) {
        words.remove(0);
    }
    words.retain(|word| !is_in_list(word, STOP_WORDS));
    words.sort_by_key(|word| !is_in_list(word, STACK_WORDS));
    words.truncate(MOST_WORDS);
    hyphenated(&words.join(" "))
}

fn is_absolute_path(word: &str) -> bool {
    word.strip_prefix('/').is_some_and(|rest| rest.contains('/'))
}

fn is_in_list(word: &str, list: &str) -> bool {
    let plain = word.chars().map(without_turkish_accent).collect::<String>().to_lowercase();
    is_listed(&plain, list)
}

fn without_turkish_accent(letter: char) -> char {
    match letter {
        'ı' | 'İ' => 'i',
        'ş' | 'Ş' => 's',
        'ç' | 'Ç' => 'c',
        'ö' | 'Ö' => 'o',
        'ü' | 'Ü' => 'u',
        'ğ' | 'Ğ' => 'g',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::slug;

    #[test]
    fn stack_words_come_first_and_five_words_are_kept() {
        assert_eq!(slug("Add a retry to the Redis cache"), "redis-cache-add-retry");
        assert_eq!(slug("Upgrade Inertia"), "inertia-upgrade");
        assert_eq!(slug("one two three four five Rust"), "rust-one-two-three-four");
    }

    #[test]
    fn a_leading_path_and_stop_words_are_dropped() {
        assert_eq!(slug("/srv/shop/api Vue için bir sepet uygulaması"), "vue-sepet");
        assert_eq!(slug("the ../.. of"), "unnamed-plan");
    }
}
