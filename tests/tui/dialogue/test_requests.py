"""Model-written sentences, each with a sign that it was understood or helpfully answered."""

import pytest

MENU = ()
ASKING = ("1", "10")
ANSWERED = ("1", "10", "40000", "0.5")
COMPARED = ("2", "samples")
BIRDS = ("birds.csv",)
LIBRARY = ("4", "samples")

SENTENCES = [
    (MENU, "hello there", "Hello!"),
    (MENU, "what can you do?", "most like"),
    (MENU, "你能做什么", "most like"),
    (MENU, "I'd like to predict a date", "1/3"),
    (MENU, "帮我看看这个相亲对象怎么样", "1/3"),
    (MENU, "他每年飞4万英里，10%的时间打游戏，每周吃半升冰淇淋", "very attractive"),
    (MENU, "flies forty thousand miles", "miles 40,000"),
    (MENU, "are these two articles similar?", "first article"),
    (MENU, "compare 2 articles", "first article"),
    (MENU, "我想比较两篇文章", "first article"),
    (MENU, "I have a spreadsheet of past repairs", "Which table?"),
    (MENU, "打开我的表格", "Which table?"),
    (MENU, "check my students' reports for plagiarism", "Which folder"),
    (MENU, "这些作业有没有互相抄的", "Which folder"),
    (MENU, "sort my articles into categories", "Which folder"),
    (MENU, "download some pages", "Which addresses"),
    (MENU, "说中文", "我们做点什么"),
    (MENU, "use the textbook method", "Classic is on"),
    (MENU, "用教科书的算法", "Classic is on"),
    (MENU, "would I like this person?", "1/3"),
    (MENU, "what's kNN?", "most like"),
    (MENU, "这个软件会上传我的文件吗", "stay on this computer"),
    (("1",), "a quarter of his time", "games 25% (from a quarter)"),
    (MENU, "the second one", "first article"),
    (MENU, "第二个", "first article"),
    (MENU, "２", "first article"),
    (MENU, "9", "Choose by number"),
    (MENU, "what's the weather like?", "Choose by number"),
    (MENU, "why?", "nothing to ask that about yet"),
    (MENU, "/comapre", "Did you mean /compare"),
    (MENU, "/why", "nothing to work on"),
    (ASKING, "I have no idea", "miles left out"),
    (ASKING, "这个我不太清楚", "miles left out"),
    (ASKING, "不知道", "miles left out"),
    (ASKING, "skip", "miles left out"),
    (ASKING, "back", "1/3"),
    (ASKING, "返回", "1/3"),
    (ASKING, "刚才填错了", "1/3"),
    (ASKING, "actually games is 12", "games 12%"),
    (ASKING, "what do you mean?", "Give a value"),
    (ASKING, "can I use km?", "not a number"),
    (ASKING, "64374 km", "40,000 mi (from 64374 km)"),
    (ASKING, "just tell me", "% sure"),
    (ASKING, "start over", "What shall we do?"),
    (ANSWERED, "why", "nearest rows vote"),
    (ANSWERED, "为什么", "nearest rows vote"),
    (ANSWERED, "how did you work that out?", "nearest rows vote"),
    (ANSWERED, "does ice cream matter?", "Column weights"),
    (ANSWERED, "哪个因素最重要", "Column weights"),
    (ANSWERED, "how accurate is this", "% right"),
    (ANSWERED, "准吗", "% right"),
    (ANSWERED, "can I trust this?", "% right"),
    (ANSWERED, "what if games were 20?", "games 10 → 20%"),
    (ANSWERED, "如果里程翻倍呢", "40,000 → 80,000"),
    (ANSWERED, "what if miles fell by a third", "40,000 → 26,667"),
    (ANSWERED, "如果里程是原来的四分之一", "40,000 → 10,000"),
    (ANSWERED, "what if games were not 10 but 4", "games 10 → 4%"),
    (ANSWERED, "只改游戏怎样变成不喜欢", "not interested 1 games"),
    ((*ANSWERED, "what if miles doubled", "it turned out to be 2"), "/corrections", "miles 40000"),
    ((*ANSWERED, "what if games were 3", "k = 1"), "what if miles doubled", "miles 40,000 → 80,000 mi ▲"),
    ((*BIRDS, "31", "181"), "anything but a", "exactly one"),
    (ANSWERED, "games 3", "games 10 → 3%"),
    (ANSWERED, "what if he were taller?", "The columns: miles, games, ice cream"),
    (ANSWERED, "how do I get somewhat attractive", "To become ● somewhat attractive"),
    (ANSWERED, "怎样才能变成不喜欢", "To become ■ not interested"),
    (ANSWERED, "what would it take to change that?", "Which label"),
    (ANSWERED, "it turned out to be 2", "Noted: this one is somewhat attractive"),
    (ANSWERED, "其实是不喜欢", "Noted: this one is not interested"),
    (ANSWERED, "不是极具魅力，是魅力一般", "Noted: this one is somewhat attractive"),
    (ANSWERED, "no, games should be 3", "games 10 → 3%"),
    (ANSWERED, "it should not be 1", "true label"),
    (ANSWERED, "不应该是不喜欢", "true label"),
    (ANSWERED, "which rows are closest?", "nearest rows vote"),
    (ANSWERED, "冰淇淋有影响吗", "Column weights"),
    (ANSWERED, "少玩一点游戏会怎样", "Name a column and its change"),
    (ANSWERED, "用5个邻居", "k is now 5"),
    (ANSWERED, "forget the ice cream", "Left out ice_cream"),
    ((*ANSWERED, "save this"), "yes", "answer.csv"),
    (ANSWERED, "that's not right", "true label"),
    (ANSWERED, "that's right", "Glad"),
    (ANSWERED, "that's interesting", "Glad"),
    (ANSWERED, "try someone else", "1/3"),
    (ANSWERED, "换一个人", "1/3"),
    (ANSWERED, "another: 5000 miles, 2% games, a litre of ice cream", "somewhat attractive"),
    (ANSWERED, "use 5 neighbours", "k is now 5"),
    (ANSWERED, "谢谢", "Glad"),
    (ANSWERED, "undo", "no corrections"),
    (COMPARED, "which words do they share?", "Shared word"),
    (COMPARED, "is it copied?", "copied passages cover"),
    (COMPARED, "是抄的吗", "copied passages cover"),
    (COMPARED, "what does that score mean?", "Shared word"),
    (COMPARED, "save a report", "Save it as what?"),
    (COMPARED, "再比一对", "first article"),
    (LIBRARY, "who copied from whom?", "marathon-reprint.txt"),
    (LIBRARY, "有没有重复的", "marathon-reprint.txt"),
    (LIBRARY, "find related articles", "Similar to which"),
    (LIBRARY, "这篇属于哪一类", "should be classified"),
    (LIBRARY, "where should I file this one?", "should be classified"),
    (LIBRARY, "分类准不准", "% right"),
    (LIBRARY, "找和flu.txt相似的文章", "Most like flu.txt"),
    ((*LIBRARY, "flu.txt是什么类"), "move it to finance", "Noted: this one is finance"),
    ((*LIBRARY, "copies"), "show the first pair", "Similarity"),
    ((*LIBRARY, "copies"), "ignore the assignment text", "everyone was given"),
    (COMPARED, "swap them", "A: marathon-reprint.txt"),
    (MENU, "open birds.csv and predict", "birds.csv · 8 rows"),
    (MENU, "把birds.csv打开", "birds.csv · 8 rows"),
    (BIRDS, "bill length 39.1, flipper 181", "bill_length_mm 39.1, FlipperLength 181"),
    (BIRDS, "don't use the flipper", "Left out FlipperLength"),
    ((*BIRDS, "ignore island"), "bring island back", "From 3 columns"),
    (BIRDS, "predict island instead", "Predicts island"),
]


@pytest.mark.parametrize(("before", "text", "sign"), SENTENCES)
def test_a_sentence_is_understood(chat, write, before, text, sign):
    rows = "".join(f"{30.5 + n},{180.5 + n},{'ab'[n % 2]},{'xy'[n // 4]}\n" for n in range(8))
    write("birds.csv", f"bill_length_mm,FlipperLength,island,class\n{rows}")
    write("flu.txt", "医生建议接种流感疫苗，保证睡眠。")
    assert sign in chat(*before, text)


@pytest.mark.parametrize("text", ["quit", "bye!", "退出", "/quit"])
def test_saying_goodbye_ends_the_conversation(chat, text):
    chat(*ASKING, text)
    assert chat.conversation.ended
