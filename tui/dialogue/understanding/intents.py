"""The slash commands, and the sentences in either language that mean the same."""

import re

from jinlin.core import tidy

# Each command's help is the catalogue entry `command.<name>`.
COMMANDS = (
    *("help", "menu", "back", "open", "dating", "compare", "skip", "now", "again", "why", "accuracy"),
    *("whatif", "goal", "batch", "columns", "label", "use", "ignore", "header", "view", "similar"),
    *("classify", "copies", "template", "skipped", "fetch", "correct", "review", "undo", "corrections"),
    *("forget", "export", "classic", "k", "stopwords", "dictionary", "encoding", "lang", "theme", "quit"),
)
LONGEST_SENTENCE = 200

# A pattern must match a whole sentence. The first intent that the current step can act on wins.
_PHRASES = {
    "yes": (
        r"y|yes\b.{0,12}|yeah|yep|sure|ok|okay|right|correct|that's right",
        "是的?|对的?|好的?|嗯|没错|可以|确定",
    ),
    "no": (r"n|no|nope|no,? (thanks|don't)", "否|不|不是|不要|不用|算了"),
    "skip": (
        r"skip( it| this( one)?)?|pass|next|dunno|idk|(i have )?no (idea|clue)|(i'm )?not sure|unknown|n/a",
        r"(i )?(don'?t|do not) (know|remember)|(i'd )?rather not say|(leave|ignore) (it|this)( one)?( out)?",
        "跳过.{0,3}|下一[题个]|(这个)?我?也?不太?(知道|清楚|确定|了解|记得)|说不[好准]|略过|忘了",
    ),
    "back": (
        r"(go )?back|previous( question)?|oops|cancel|never ?mind|i made a (mistake|typo)",
        "返回|后退|回去|取消|回?到?上一[步题个](问题)?|我?(刚才)?[填输说打]错了",
    ),
    "undo": (r"undo.*|take that back", "撤[销回].*"),
    "menu": (
        r"((go )?(back )?to (the )?)?(main )?menu|home|start (over|again)|restart",
        "(回到?|返回)?(主?菜单|首页)|重新开始|重来",
    ),
    "quit": (
        r"q|quit|exit|bye|goodbye|i'm done|that's all|how do i (quit|exit)",
        "(怎么)?退出|再见|拜拜|结束",
    ),
    "help": (
        r"help( me)?|\?|what (can|do|should) (you|i) (do|say|type).*|how does (this|it) work|who are you",
        r"what is this|i('m| am) (lost|confused)|i don't understand|(now )?what now|what do you mean",
        r"what('s| is) (knn|jinlin)|什么是knn|knn是什么",
        "帮助|怎么用|你是谁|(你|我|这里)?(能|可以|会)(做|干|说)些?(什么|啥)|什么意思|[没不]看?懂",
    ),
    "privacy": (r".*\b(upload\w*|priva(te|cy)|offline)\b.*", ".*(上传|隐私|联网|泄露).*"),
    "greeting": (r"(hi|hello|hey)( there)?|good (morning|afternoon|evening)", "[你您]好|嗨|在吗"),
    "thanks": (
        r"thanks.*|thank you.*|ok|okay|i see|(that's |that is )?(great|cool|nice|right|correct|interesting)",
        "谢谢.*|多谢|好的|明白了?|不错|没错|答?对了",
    ),
    "english": (r"((speak|use|in|switch to) )?english", "(说|用|换成?|切换[到成]?)?英[文语]"),
    "chinese": (r"((speak|use|in|switch to) )?chinese", "(说|用|换成?|切换[到成]?)?(中文|汉语)"),
    "theme": (r".*\b(dark|light) mode|.*\btheme", ".*(深色|浅色|主题|夜间模式).*"),
    "k": (
        r"((set|use|try|what if) )?k ?(=|to|is|were|of)? ?\d+|(use|try) \d+ neighbou?rs",
        r"把?k ?[改设取为成到]+\d+|改?用\d+个(邻居|近邻)",
    ),
    "now": (
        r"(just )?(answer|tell me|guess|predict)( it)?( now)?|now|(that's )?enough|done|skip the rest",
        "(现在|直接|马上)就?(回答|预测|出结果|给结果|告诉我).*|够了|就这些",
    ),
    "goal": (
        r".*\bhow (do|can|could|would|to)\b.*\b(get|be|become|make|reach|change|flip|turn|improve)\b.*",
        r"what (would|does|will) it take.*|what .*\b(would|should|must|to) (i )?.*change.*",
        r".*smallest change.*|i want (to be|to get).*",
        ".*(怎样|怎么|如何|咋).*(变|成为|达到|得到|才能|改).*|.*最小的?(改动|改变).*|我?想(变成|成为).*|.*改什么.*",
    ),
    "whatif": (
        r"(and |but )?(what (if|about|happens (if|when))|how about|suppose|if)\b.*|what-?if|explore",
        r"((show|open|see) )?(me )?(the )?(sliders?|(decision )?map)",
        "那?再?(如果|假如|要是|假设|若是?).*|.*会怎么?样|试一?试|(看看?|打开)?(滑块|地图)",
    ),
    "accuracy": (
        r".*\b(accura\w+|reliable|trust|error rate|how good|how often)\b.*|evaluate.*|test it",
        ".*(准吗|准不准|准确|多准|靠谱|可靠|可信|错误率|正确率).*|评估.*",
    ),
    "why": (
        r"why\b.*|how come|(.* )?(explain|evidence|reasons?|neighbou?rs|(nearest|closest) rows)\b.*",
        r"how (d(o|id) you (know|work|decide|get)|sure).*|are you sure|.*\b(matters?|important)\b.*",
        r"(which|what) (words|rows).*|what does .* mean|.*\bbased on|is (that|this|it) (a lot|high|low)",
        ".*(为什么|为啥|为何|依据|理由|原因|解释|凭什么|重要|邻居|怎么算|哪些词|影响).*|你?确定吗|这?算[高低]吗",
    ),
    "corrections": (
        r"((show|list|see) )?(me )?(my |the |all )?corrections",
        "(查看|列出|显示)?我?的?(更正|纠正)记录",
    ),
    "forget": (r"(forget|delete|clear) .*corrections", "(忘掉|删除|清空).*(更正|纠正).*"),
    "correct": (
        r"(no|nope|wrong|actually|incorrect)\b.*|(that|this|it)('s| is| was| one is| one's| should).*",
        r".*\b(turned out|should (be|have been)|is wrong|you're wrong|i disagree)\b.*",
        r"(move|put|file) (it|this) (to|in|under) .*",
        "不[,，].*|.*(不对|错了|其实|实际上?|应该|结果是|不是).*|[这那]一?[篇个]是.*|更正|纠正",
    ),
    "again": (
        r"(.* )?(another|again|someone else|somebody else|one more|new (case|person|one|pair))\b.*",
        r"next( \w+)?",
        ".*(再来|再试|再测|再比|换一?[个两位]|下一[个位]|另一个).*",
    ),
    "samples": (
        r"((use|take|try|show|just use)( me)? )?(the |an? |your )?(samples?|examples?|demo)( \w+)?",
        "就?(用|使用|试试|看看)?(示例|样例|例子).{0,4}",
    ),
    "browse": (r"browse|pick( one| a file)?|choose( a file)?", "浏览|选择?(文件)?"),
    "view": (
        r".*side.by.side.*|(show|see|view)( me)? (them|both|it|the (texts?|passages))",
        ".*(并排|对照|看看?原文).*",
    ),
    "export": (r"(export|save|write)\b.*|.*\breport", ".*(导出|保存|生成报告).*"),
    "review": (r"review.*|.*least sure.*", ".*(复核|复查|审核).*"),
    "batch": (r".*\b(batch|file of cases|many cases|whole file)\b.*", ".*(批量|一批).*"),
    "label": (r".*\b(change|different|wrong) (the )?label.*|predict .* instead", ".*(换|改).*(标签|预测).*"),
    "ignore": (
        r"(don'?t use|do not use|ignore|exclude|forget( about)?|leave out) .*|leave .* out",
        "(不要用|别用|去掉|忽略|不考虑).+|不用.+列",
    ),
    "use": (r"(bring back|include) .*|bring .* back|use .* (too|as well)", ".*(加回|用上).*"),
    "template": (r".*\btemplate\b.*|(ignore|discount|exclude) .*(assignment|questions).*", ".*模板.*"),
    "swap": (r"swap.*|.*other way (a?round)", ".*(交换|对调|反过来).*"),
    "columns": (r".*\bcolumns\b.*", ".*(哪些列|各列|调整列).*"),
    "skipped": (r".*\bskipped\b.*", ".*(跳过的|跳过了|没读).*"),
    "fetch": (r"(fetch|download)\b.*", "(抓取|下载).*"),
    "copies": (r".*\b(cop(y|ies|ied)|plagiari\w+|duplicates?|reprints?)\b.*", ".*(抄|查重|雷同|重复|转载).*"),
    "classify": (
        r".*\b(classify|categori[sz]e|(which|what) category|where .*(file|put|belongs?))\b.*",
        ".*(分类|归类|哪一?类|什么类).*",
    ),
    "similar": (r".*\b(similar|related|like this|articles about)\b.*|search.*", ".*(相似|类似|相关|搜索).*"),
    "compare": (
        r".*\b(compar\w+|similar\w*|alike|two (articles|texts))\b.*",
        ".*(比较|对比|比一?比|相似度|两篇|像不像).*",
    ),
    "classic": (r".*\b(classic|textbook)\b.*", ".*(经典|教材|教科书|课本).*"),
    "table": (r".*\b(table|sheet|spreadsheet|excel|csv|my (own )?data)\b.*", ".*(表格|我的数据|我的表).*"),
    "folder": (
        r".*\b(folder|library|directory|articles|essays|classify)\b.*",
        ".*(文件夹|目录|文章库|分类).*",
    ),
    "dating": (r".*\b(dat(e|ing)|predict\w*|would i like)\b.*", ".*(约会|相亲|预测).*"),
    "open": (r"(open|load|read)( .*)?", "(打开|读取|载入).*|把.*打开"),
}
_COURTESY = re.compile(
    r"^(please |can you |could you |let's |请|麻烦你?|帮我)+|(,? please|[吧呀啊])?[ .!?。~…]*$"
)
# What leads up to the label in "no, that one is sport".
_VERDICT_LEAD = re.compile(
    r"(?:\b(?:is|was|be|been|out|actually|really|(?:it|this) (?:to|in|under))\b|'s\b"
    r"|(?<!不)是|属于|归[到入]|为|,)\s*(?:an? )?"
)
_DENIAL = re.compile(r"(\bnot|n't|\bnever|cannot) (have |turn |really )?$|不(应该?|该|可能|会|能)?$")


def read_command(text: str) -> tuple[str, str] | None:
    """The name and argument of a text that has the form of a slash command, be it known or not."""
    match = re.fullmatch(r"[/／]([A-Za-z-]*)(?:\s+(.*))?", text.strip(), re.DOTALL)
    return (match[1].lower().replace("-", ""), match[2] or "") if match else None


def is_article(text: str) -> bool:
    """Too long to be meant as a request."""
    return len(text.encode("utf-8", "replace")) > LONGEST_SENTENCE or "\n" in text


def intents_of(text: str) -> list[str]:
    """What a sentence might ask for, likeliest first."""
    if is_article(text):
        return []
    sentence = _COURTESY.sub("", tidy(text)) or tidy(text)
    return [intent for intent, patterns in _PHRASES.items() if re.fullmatch("|".join(patterns), sentence)]


def verdicts_in(text: str) -> list[str]:
    """The endings of a correcting sentence that could be the true label, longest first."""
    sentence = _COURTESY.sub("", tidy(text))
    leads = _VERDICT_LEAD.finditer(sentence)
    endings = [sentence[lead.end() :] for lead in leads if not _DENIAL.search(sentence, 0, lead.start())]
    return [each for ending in endings for each in (ending, re.sub(r",.*| instead$|[类的]$", "", ending))]
