"""Model-written sentences, each with a sign that it was understood or helpfully answered."""

import pytest

MENU = ()
ASKING = ("1", "10")
ANSWERED = ("1", "10", "40000", "0.5")
COMPARED = ("2", "samples")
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
    (ANSWERED, "games 3", "games 10 → 3%"),
    (ANSWERED, "what if he were taller?", "The columns: miles, games, ice cream"),
    (ANSWERED, "how do I get somewhat attractive", "To become ● somewhat attractive"),
    (ANSWERED, "怎样才能变成不喜欢", "To become ■ not interested"),
    (ANSWERED, "what would it take to change that?", "Which label"),
    (ANSWERED, "it turned out to be 2", "Noted: this one is somewhat attractive"),
    (ANSWERED, "其实是不喜欢", "Noted: this one is not interested"),
    (ANSWERED, "不是极具魅力，是魅力一般", "Noted: this one is somewhat attractive"),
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
]


@pytest.mark.parametrize(("before", "text", "sign"), SENTENCES)
def test_a_sentence_is_understood(chat, before, text, sign):
    assert sign in chat(*before, text)


@pytest.mark.parametrize("text", ["quit", "bye!", "退出", "/quit"])
def test_saying_goodbye_ends_the_conversation(chat, text):
    chat(*ASKING, text)
    assert chat.conversation.ended
