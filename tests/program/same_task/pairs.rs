//! Pairs of tasks, each with the right answer to "is this the same task?".

use Answer::{Different, Kept, Reworded, Unsure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Different,
    Unsure,
    /// The same task, but a tick of the old words does not hold for the new ones.
    Reworded,
    /// The same task with every old word.
    Kept,
}

/// Two versions of a plan. `[?]` is the box of the task in question in each.
pub struct Pair {
    pub answer: Answer,
    pub old: String,
    pub new: String,
    pub has_ids: bool,
    /// The two titles, where nothing else differs.
    pub titles: Option<(&'static str, &'static str)>,
}

/// One title in place of another, between the same neighbours. Each is tried with and without ids.
const TITLES: &[(Answer, &str, &str)] = &[
    // Remarks, spelling and emphasis.
    (Kept, "Index the notes", "Index the notes (by title first)"),
    (Kept, "Index the notes", "Index the notes - only those that changed since the last run"),
    (Kept, "Index the notes", "Index **the notes**"),
    (Kept, "Index the notes", "index the `notes`."),
    (Kept, "Index the notes", "Index all the notes"),
    (Kept, "Recieve the webhooks", "Receive the webhooks"),
    (Kept, "Pick the colour scheme", "Pick the color scheme"),
    (Kept, "Seperate the drafts", "Separate the drafts"),
    (Kept, "Retry failed uploads", "Retry failed uploads twice"),
    (Kept, "Cache the rates", "Urgent: Cache the rates"),
    // Other words for the same work.
    (Reworded, "Retry failed uploads", "Retry an upload that failed, three times"),
    (Reworded, "Index all the notes", "Index the notes"),
    (Reworded, "Add the retry queue", "queue.ts now retries three times"),
    (Reworded, "Create the job store", "Implement the job store"),
    (Reworded, "Build the importer", "Built the importer"),
    (Reworded, "Validate the coupon codes", "Validation of coupon codes"),
    (Reworded, "Export the orders (as CSV)", "Export the orders"),
    (Reworded, "Rank hits", "Rank hits by date with a boost for starred authors"),
    // Near siblings.
    (Unsure, "Add the cart model", "Add the order model"),
    (Unsure, "Write tests for author endpoints", "Add pagination to GET /authors"),
    (Unsure, "Create the User model in src/models/user.py", "Create the Order model in src/models/order.py"),
    (Unsure, "Convert CSV to JSON", "Convert JSON to CSV"),
    (Unsure, "Migrate batch 1", "Migrate batch 10"),
    (Unsure, "Build the token store", "Design the token store"),
    (Unsure, "Write the parser", "Write the parser tests"),
    (Unsure, "Add the dark theme", "Remove the dark theme"),
    (Unsure, "Deploy to staging", "Do not deploy to staging"),
    (Unsure, "Show the cart", "Show the card"),
    (Unsure, "Import the contacts", "Export the contacts"),
    (Unsure, "Warn where size < limit", "Warn where size > limit"),
    (Unsure, "Wire up UserService", "Wire up UserSession"),
    (Unsure, "Send the report (2026-03-01)", "Send the report (2026-04-01)"),
    (Unsure, "Reject expired coupons", "Refuse a coupon that is too old"),
    (Unsure, "Support C", "Support C++"),
    // Other scripts.
    (Unsure, "启用缓存", "不启用缓存"),
    (Unsure, "添加用户模型", "添加用户模型测试"),
    (Unsure, "Включить кэш", "Не включать кэш"),
    (Unsure, "Cache aktivieren", "Cache nicht aktivieren"),
    (Kept, "重试失败的上传", "重试失败的上传（最多三次）"),
    (Reworded, "重试失败的上传", "上传失败时重试三次"),
    (Unsure, "添加购物车模型", "添加订单模型"),
    (Kept, "アップロードを再試行する", "アップロードを再試行する（三回まで）"),
    (Reworded, "失敗したアップロードを再試行", "アップロードが失敗したら三回再試行する"),
    (Unsure, "カートの画面を作る", "注文の画面を作る"),
    (Kept, "Повторить неудачные загрузки", "Повторить неудачные загрузки (трижды)"),
    (Reworded, "Повторить неудачные загрузки", "Трижды повторять неудачную загрузку"),
    (Unsure, "Добавить модель корзины", "Добавить модель заказа"),
    (Kept, "실패한 업로드 재시도", "실패한 업로드 재시도 (세 번)"),
    (Unsure, "장바구니 모델 추가", "주문 모델 추가"),
    (Kept, "Größe der Anhänge prüfen", "GRÖßE der Anhänge prüfen"),
    (Kept, "إعادة محاولة الرفع", "إعادة محاولة الرفع (ثلاث مرات)"),
    (Unsure, "เพิ่มหน้าตะกร้าสินค้า", "เพิ่มหน้ารายการสินค้า"),
];

/// Without an id, the place alone is no identity. An id and the place together raise a doubt.
const UNRELATED_TITLES: &[(&str, &str)] = &[
    ("Write the guide", "Rotate the keys"),
    ("Add the reader", "Add the cache"),
    ("编写用户指南", "轮换密钥"),
    ("Написать руководство", "Сменить ключи"),
];

/// Whole plans, with ` / ` for a line break.
const PLANS: &[(Answer, &str, &str)] = &[
    // Moves and new numbers.
    (Kept, "[ ] Crawl / [?] Index the notes / [ ] Rank", "[ ] Crawl / [ ] Rank / [?] Index the notes"),
    (
        Kept,
        "## Cart / [?] Take coupons / [ ] Sum up / ## Mail / [ ] Send",
        "## Cart / [ ] Sum up / ## Mail / [ ] Send / [?] Take coupons",
    ),
    (
        Kept,
        "[ ] T001 Crawl / [?] T002 Index / [ ] T003 Rank",
        "[ ] T001 Log / [ ] T002 Crawl / [?] T003 Index / [ ] T004 Rank",
    ),
    (
        Kept,
        "[?] T001 Index the notes / [ ] T002 Rank / [ ] T003 Show",
        "[ ] T002 Rank / [ ] T003 Show / [?] T001 Index the notes (all)",
    ),
    // Namesakes.
    (
        Kept,
        "## Parser / [ ] Run the tests / ## Printer / [?] Run the tests",
        "## Lexer / [ ] Run the tests / ## Parser / [ ] Run the tests / ## Printer / [?] Run the tests",
    ),
    (
        Kept,
        "## Parser / [x] Run the tests / ## Printer / [?] Run the tests",
        "## Parser / ## Printer / [?] Run the tests / ## Completed / [x] Run the tests",
    ),
    (
        Kept,
        "[ ] Index / [ ] Commit / [ ] Rank / [?] Commit",
        "[ ] Crawl / [ ] Commit / [ ] Index / [ ] Commit / [ ] Rank / [?] Commit",
    ),
    (
        Kept,
        "[ ] Cart /   [ ] Write tests / [ ] Mail /   [?] Write tests",
        "[ ] Mail /   [?] Write tests / [ ] Cart /   [ ] Write tests",
    ),
    (
        Kept,
        "## Cart / [ ] Sum up / [?] Run the tests / ## Mail / [ ] Send / [ ] Run the tests",
        "## Basket / [ ] Sum up / [?] Run the tests / ## Mail / [ ] Send / [ ] Run the tests",
    ),
    (
        Different,
        "## Parser / [?] Run the linter / ## Printer / [ ] Run the linter",
        "## Parser / [?] Read the grammar / ## Printer / [ ] Run the linter",
    ),
    (
        Unsure,
        "## Parser / [ ] Run the tests / ## Printer / [?] Run the tests",
        "## Parser / [ ] Run the tests / ## Pretty printer / [?] Run the tests",
    ),
    (
        Unsure,
        "## Parser / [?] Run the tests / [ ] Read / ## Printer / [ ] Run the tests / ## Lexer / [ ] Scan",
        "## Parser / [ ] Read / ## Printer / [ ] Run the tests / ## Lexer / [ ] Scan / [?] Run the tests",
    ),
    // One word in common, far away.
    (
        Different,
        "[?] Fix login / [ ] Crawl / [ ] Ship",
        "[ ] Crawl / [ ] Ship / [?] Fix the colour of the login button",
    ),
    // Ids that are used again.
    (Different, "[ ] T001 Index / [?] T002 Write the guide", "[ ] T001 Index / [?] T002 Rotate the keys"),
    (
        Different,
        "[?] T001 Crawl the pages / [ ] T002 Rank the hits / [ ] T003 Show them / [ ] T004 Ship",
        "[?] T001 Take payments / [ ] T002 Refund orders / [ ] T003 Mail receipts / [ ] T004 Ship",
    ),
    (
        Different,
        "[ ] T001 Index the notes / [?] T002 Rank the hits / [ ] T003 Show them",
        "[ ] T001 Take payments / [?] T002 Refund orders / [ ] T003 Mail receipts",
    ),
    (
        Different,
        "[ ] T001 Crawl / [?] T002 Add the reader / [ ] T003 Add the writer",
        "[ ] T001 Crawl / [?] T002 Log errors / [ ] T003 Trim the cache / [ ] T004 Add the writer",
    ),
];

pub fn all() -> Vec<Pair> {
    let mut pairs = Vec::new();
    for &(answer, old, new) in TITLES {
        pairs.extend([in_place(answer, old, new, false), in_place(answer, old, new, true)]);
    }
    for &(old, new) in UNRELATED_TITLES {
        pairs.extend([in_place(Different, old, new, false), in_place(Unsure, old, new, true)]);
    }
    for &(answer, old, new) in PLANS {
        pairs.push(Pair {
            answer,
            old: plan(old),
            new: plan(new),
            has_ids: old.contains("T001"),
            titles: None,
        });
    }
    pairs
}

fn in_place(answer: Answer, old: &'static str, new: &'static str, has_ids: bool) -> Pair {
    let [first, own, last] = if has_ids { ["T001 ", "T002 ", "T003 "] } else { [""; 3] };
    let text =
        |title| format!("- [ ] {first}Draw the logo\n- [?] {own}{title}\n- [ ] {last}Paint the fence\n");
    Pair { answer, old: text(old), new: text(new), has_ids, titles: Some((old, new)) }
}

fn plan(lines: &str) -> String {
    lines.split(" / ").map(|line| line.replacen('[', "- [", 1) + "\n").collect()
}
