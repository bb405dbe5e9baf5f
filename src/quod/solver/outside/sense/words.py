"""The words that the checks on meaning go by."""

from quod.solver.text.numerals import word_set

POINTING = word_set("the those these that this his her their its my our your all both 's same")
SUBJECTS = word_set("he she they i we you it")
OWNERS = word_set("his her their my our 's")
TOGETHER = word_set("they their them combined together")
OBJECTS = word_set("him her them me us")
PREPOSITIONS = word_set("of in on at to for from with by into over per during after before among between out")
BREAKS = word_set(", ; : . ? ! and but while then if so when whereas")
LABELS = word_set("size grade section level room chapter route table channel")
EACH = word_set("each every per a an")
EMPTY = (POINTING | SUBJECTS | OBJECTS | PREPOSITIONS | BREAKS | EACH) | word_set(
    "be have do will would can could should must there how many much what which who as than or not some "
    "now number amount total altogether together also only more another other up calculate find times time"
)

MORE = word_set(
    "more greater higher larger bigger longer taller heavier older wider farther further deeper "
    "increase raise"
)
LESS = word_set("less fewer lower smaller shorter lighter younger narrower cheaper off discount decrease")
REMAINDER = word_set("not neither left rest remaining remainder remain leftover difference")
TOTAL = word_set("total altogether together combined overall")
PAYING = word_set("money salary wage pay cost spend earn owe charge save profit change worth")
# Lemmas. A sentence that has none of them gives no ground for a minus.
TAKING = word_set(
    "off discount decrease leave rest remain remaining away lose give spend sell eat use take "
    "drop break die remove pay return "
    "throw donate lend share cut miss not no never except but without reduce coupon sale save drink burn "
    "steal spill fall rotten bad absent out back refund deduct minus subtract expense cost tax delete fly "
    "escape quit down already still rebate free only shrink melt leak pop empty other before ago"
)
