"""The words that the checks on meaning go by."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


POINTING = _words("the those these that this his her their its my our your all both 's same")
SUBJECTS = _words("he she they i we you it")
OWNERS = _words("his her their my our 's")
TOGETHER = _words("they their them combined together")
OBJECTS = _words("him her them me us")
PREPOSITIONS = _words("of in on at to for from with by into over per during after before among between out")
BREAKS = _words(", ; : . ? ! and but while then if so when whereas")
LABELS = _words("size grade section level room chapter route table channel")
EACH = _words("each every per a an")
EMPTY = (POINTING | SUBJECTS | OBJECTS | PREPOSITIONS | BREAKS | EACH) | _words(
    "be have do will would can could should must there how many much what which who as than or not some "
    "now number amount total altogether together also only more another other up calculate find times time"
)

MORE = _words(
    "more greater higher larger bigger longer taller heavier older wider farther further deeper "
    "increase raise"
)
LESS = _words("less fewer lower smaller shorter lighter younger narrower cheaper off discount decrease")
REMAINDER = _words("not neither left rest remaining remainder remain leftover difference")
TOTAL = _words("total altogether together combined overall")
PAYING = _words("money salary wage pay cost spend earn owe charge save profit change worth")
# Lemmas. A sentence that has none of them gives no ground for a minus.
TAKING = _words(
    "off discount decrease leave rest remain remaining away lose give spend sell eat use take "
    "drop break die remove pay return "
    "throw donate lend share cut miss not no never except but without reduce coupon sale save drink burn "
    "steal spill fall rotten bad absent out back refund deduct minus subtract expense cost tax delete fly "
    "escape quit down already still rebate free only shrink melt leak pop empty other before ago"
)
