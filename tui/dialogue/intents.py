"""The slash commands, and the sentences in either language that mean the same."""

import re

from jinlin.tui.dialogue.numerals import tidy

# Each command's help is the catalogue entry `command.<name>`.
COMMANDS = (
    *("help", "menu", "back", "open", "dating", "compare", "skip", "now", "again", "why", "accuracy"),
    *("whatif", "goal", "batch", "label", "use", "ignore", "header", "view", "similar", "classify", "copies"),
    *("template", "skipped", "fetch", "correct", "review", "undo", "corrections", "forget", "export"),
    *("classic", "k", "stopwords", "dictionary", "encoding", "lang", "theme", "quit"),
)
LONGEST_SENTENCE = 160

# Each pattern must match a whole sentence. The first that the current step can act on wins.
_PHRASES = {
    "yes": r"y|yes|yeah|yep|sure|ok|okay|right|correct|that's right|是的?|对的?|好的?|嗯|没错|可以|确定",
    "no": r"n|no|nope|否|不|不是|不要|不用|算了",
    "skip": r"skip( it| this( one)?)?|pass|next|dunno|no (idea|clue)|(i'm )?not sure|unknown|n/a|\?"
    r"|(i )?(don'?t|do not) know|跳过.{0,3}|下一[题个]|我?也?不(知道|清楚|确定|了解)|说不[好准]|略过",
    "back": r"(go )?back|previous( question)?|oops|cancel|返回|后退|回去|取消|回?到?上一[步题个](问题)?|填错了",
    "undo": r"undo.*|take that back|撤[销回].*",
    "menu": r"(go to (the )?)?(main )?menu|home|start (over|again)|restart|(回到?|返回)?(主?菜单|首页)|重新开始|重来",
    "quit": r"q|quit|exit|bye|goodbye|i'm done|that's all|退出|再见|拜拜|结束",
    "help": r"help( me)?|\?|what (can|do|should) (you|i) (do|say|type).*|how does (this|it) work|who are you"
    r"|what is this|帮助|怎么用|你是谁|(你|我|这里)?(能|可以|会)(做|干|说)些?(什么|啥)",
    "greeting": r"hi|hello|hey|good (morning|afternoon|evening)|[你您]好|嗨|在吗",
    "thanks": r"thanks.*|thank you.*|great|cool|nice|ok|okay|谢谢.*|多谢|好的|明白了?|不错",
    "english": r"((speak|use|in|switch to) )?english|(说|用|换成?|切换[到成]?)?英[文语]",
    "chinese": r"((speak|use|in|switch to) )?chinese|(说|用|换成?|切换[到成]?)?(中文|汉语)",
    "theme": r".*\b(dark|light) (mode|theme)|.*\btheme|.*(深色|浅色|主题|夜间模式).*",
    "now": r"(just )?(answer|tell me|guess|predict)( it)?( now)?|(that's )?enough|done"
    r"|(现在|直接|马上)就?(回答|预测|出结果|给结果|告诉我).*|够了|就这些",
    "whatif": r"(what (if|about|happens (if|when))|how about|suppose|and if|if)\b.*|what-?if|explore|sliders?"
    r"|那?(如果|假如|要是|假设|若是?).*|试一?试",
    "goal": r".*\bhow (do|can|could|would|to)\b.*\b(get|be|become|make|reach|change|flip|turn)\b.*"
    r"|what (would|does|will) it take.*|what (would|should|must|needs? to|has to) .*change.*|.*smallest change.*"
    r"|.*(怎样|怎么|如何|咋).*(变|成为|达到|得到|才能|改).*|.*最小的?(改动|改变).*",
    "accuracy": r".*\b(accura\w+|reliable|trust|error rate|how good|how often)\b.*|evaluate.*|test it"
    r"|.*(准吗|准不准|准确|多准|靠谱|可靠|可信|错误率|正确率).*|评估.*",
    "why": r"why\b.*|how come|(.* )?(explain|evidence|reasons?|neighbou?rs)\b.*|how do you know.*|are you sure"
    r"|(which|what) .*matter.*|.*(为什么|为啥|为何|依据|理由|原因|解释|凭什么|最重要).*|你?确定吗",
    "corrections": r"((show|list|see) )?(me )?(my |the |all )?corrections|(查看|列出|显示)?我?的?(更正|纠正)记录",
    "correct": r"(no|nope|wrong|actually|incorrect)\b.*|(that|this|it)('s| is| was| one is| one's| should).*"
    r"|.*\b(turned out|should (be|have been)|is wrong|you're wrong)\b.*"
    r"|不[,，].*|.*(不对|错了|其实|实际上?|应该|结果是|不是).*|[这那]一?[篇个]是.*|更正|纠正",
    "again": r"(.* )?(another|again|someone else|somebody else|one more|new (case|person|one|pair))\b.*|next( \w+)?"
    r"|.*(再来|再试|再测|再比|换一?[个两位]|下一[个位]|另一个).*",
    "samples": r".*\b(samples?|examples?|demo)\b.*|.*(示例|样例|例子).*",
    "browse": r"browse|pick( one| a file)?|choose( a file)?|浏览|选择?(文件)?",
    "view": r".*side.by.side.*|(show|see|view)( me)? (them|both|it|the (texts?|passages))|.*(并排|对照|看看?原文).*",
    "export": r"(export|save|write)\b.*|.*\breport|.*(导出|保存|生成报告).*",
    "review": r"review.*|.*least sure.*|.*(复核|复查|审核).*",
    "batch": r".*\b(batch|file of cases|many cases)\b.*|.*(批量|一批).*",
    "label": r".*\b(change|different|wrong) (the )?label.*|.*(换|改).*(标签|预测的?列).*",
    "skipped": r".*\bskipped\b.*|.*(跳过的|跳过了|没读).*",
    "copies": r".*\b(cop(y|ies|ied)|plagiari\w+|duplicates?|reprints?)\b.*|.*(抄|查重|雷同|重复|转载).*",
    "classify": r".*\b(classify|categori[sz]e|(which|what) category)\b.*|.*(分类|归类|哪一?类|什么类).*",
    "similar": r".*\b(similar|related|like this)\b.*|.*(相似|类似|相关).*",
    "compare": r".*\b(compar\w+|similar\w*|alike|two (articles|texts))\b.*|.*(比较|对比|比一?比|相似度|两篇|像不像).*",
    "dating": r".*\b(dat(e|ing)|predict\w*)\b.*|.*(约会|相亲|预测).*",
    "table": r".*\b(table|sheet|spreadsheet|excel|csv|my data)\b.*|.*(表格|数据|我的表).*",
    "folder": r".*\b(folder|library|directory|articles|essays|reports|cop(ies|ied)|plagiari\w+|classify)\b.*"
    r"|.*(文件夹|目录|文章库|查重|抄袭|分类).*",
    "classic": r".*\b(classic|textbook)\b.*|.*(经典|教材).*",
    "open": r"(open|load|read|use)( .*)?|(打开|读取|载入).*",
}
_COURTESY = re.compile(
    r"^(please |can you |could you |let's |请|麻烦你?|帮我)+|( please|[吧呀啊])?[ .!?。~…]*$"
)


def read_command(text: str) -> tuple[str, str] | None:
    """The name and argument of a text that has the form of a slash command, be it known or not."""
    match = re.fullmatch(r"[/／]([A-Za-z-]*)(?:\s+(.*))?", text.strip(), re.DOTALL)
    return (match[1].lower().replace("-", ""), match[2] or "") if match else None


def intents_of(text: str) -> list[str]:
    """What a sentence might ask for, likeliest first."""
    if len(text) > LONGEST_SENTENCE or "\n" in text:
        return []
    sentence = _COURTESY.sub("", tidy(text)) or tidy(text)
    return [intent for intent, pattern in _PHRASES.items() if re.fullmatch(pattern, sentence)]
