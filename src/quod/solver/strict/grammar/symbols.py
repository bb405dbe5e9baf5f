"""The names that the catalog's rows share with the code that reads their meanings."""

from enum import StrEnum, auto


class Role(StrEnum):
    """A signature binds each of its parts to one of these."""

    # of a sentence
    CLAUSE = auto()
    QUESTION = auto()
    MEMBER = auto()  # of a coordination: it is read with the features around it
    # of a clause
    WHO = auto()
    VERB = auto()
    PARTICLE = auto()
    WHAT = auto()
    SETTING = auto()
    PER = auto()
    OVER = auto()
    BY = auto()  # a counted subject
    PRICE = auto()
    SPEED = auto()
    INSIDE = auto()  # what each of the things counted holds
    SUPPLY = auto()  # a further amount that the subject has
    SOURCE = auto()  # in a question, a supply; in a statement, what the amount comes from
    ATTRIBUTE = auto()  # the one that rises or falls
    MARGIN = auto()
    RATIO = auto()
    THAN = auto()
    SHIFT = auto()
    UNIT = auto()
    QUALITY = auto()  # what the things counted are said to be
    WORD = auto()  # kept, and not analysed
    # of a quantity
    NUMBER = auto()
    REMNANT = auto()  # in a smaller unit
    SHARE = auto()
    FACTOR = auto()
    WHOLE = auto()
    DIMENSION = auto()
    # of a noun phrase or a setting
    HEAD = auto()
    MODIFIER = auto()
    CONTENT = auto()
    EITHER = auto()
    OWNER = auto()
    PRONOUN = auto()
    SIZE = auto()  # the number of a group whose members are named elsewhere
    LABEL = auto()  # a number that only says which thing is meant: the 16 of "a 16-inch pizza"
    SLOT = auto()
    THING = auto()
    # of a sentence about numbers
    STATEMENT = auto()
    SIDE = auto()
    OPERATOR = auto()
    TERM = auto()
    LEAD = auto()  # the first operand, wherever it stands
    STEP = auto()
    RANK = auto()


class Pronoun(StrEnum):
    MALE = auto()
    FEMALE = auto()
    NEUTER = auto()
    SEVERAL = auto()
    RELATIVE = auto()
    SPEAKER = auto()
    HEARER = auto()


class Class(StrEnum):
    """The word classes that the code gives or asks about. The lexicon may list others for its signatures."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name

    # from the shape of a numeral
    NUMBER = auto()
    ONE = auto()
    COIN = auto()  # a fraction that may be the coin of that name
    YEAR = auto()
    FIGURES = auto()  # a whole number that is written in digits
    PROPER = auto()  # a decimal below one
    MEASURE = auto()  # a number with its unit attached
    MONEY = auto()
    FRACTION = auto()
    PERCENT = auto()
    MULTIPLE = auto()
    ORDINAL = auto()
    CLOCK = auto()
    RATIO = auto()
    # from a word's forms
    NOUN = auto()
    PLURAL = auto()
    MODIFIER = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    NAME = auto()
    CAPITAL = auto()  # it is written with one, and not only because it opens its sentence
    TAG = auto()  # a number or a letter that is part of a name
    STRAY = auto()  # unknown, and with no capital: it may be a misspelling of anything
    UNIT = auto()
    CURRENCY = auto()
    PERIOD = auto()
    BASE = auto()
    THIRD = auto()
    PAST = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    UNDONE = auto()  # a participle that is denied, as "unsold" is
    PLAIN = auto()  # it bears on no amount, so it may stand in words that are kept unanalysed
    # from the table of attributes
    PROPERTY = auto()
    EXTENT = auto()
    GREATER = auto()
    LESSER = auto()
    # listed in the lexicon, which says what each is for
    FUNCTION = auto()
    COPULA = auto()
    VAGUE = auto()
    ROUND = auto()
    LOADED = auto()
    MALE = auto()
    FEMALE = auto()
    PERSON = auto()
    ATTENDANT = auto()
    ANYBODY = auto()
    DOER = auto()
    GENERAL = auto()
    ROLE = auto()
    PORTION = auto()
    CONTAINER = auto()
    MASS = auto()
    PRIVATIVE = auto()
    EMPTY = auto()
    FULL = auto()
    UNMARKED = auto()
    DATE = auto()
    DAILY = auto()
    BYGONE = auto()
    SEQUEL = auto()
    POINTER = auto()
    PACKING = auto()
    STOWING = auto()
    LIVING = auto()
    STAYING = auto()
    TITLE = auto()
    SENDING = auto()
    VESSEL = auto()
    RELATION = auto()
    COPIED = auto()
    ABSTRACT = auto()
    USING = auto()
    DURABLE = auto()
    COOKING = auto()
    RAW = auto()
    REFUNDING = auto()
    RESERVING = auto()
    BODY = auto()
    THRESHOLD = auto()
    FLAWED = auto()
    ORDERING = auto()
    COMING = auto()
    ELDER = auto()
    JUNIOR = auto()
    CONTEST = auto()
    CARRYING = auto()
    CHARGING = auto()
    SORT = auto()
    UNATTENDED = auto()
    LABOUR = auto()
    REGULAR = auto()
    UPRIGHT = auto()
    ENCLOSING = auto()
    COVERING = auto()
    FILLING = auto()
    SURFACE = auto()
    INTENDING = auto()
    DATUM = auto()
    MIXING = auto()
    SCORING = auto()
    SHAPE = auto()
    LEVEL = auto()
    HARMLESS = auto()
    FINISHING = auto()
    BELONGING = auto()
    MUTUAL = auto()
    LASTING = auto()
    POSSESSIVE = auto()
    LABEL = auto()
    OWNING = auto()
    LENDING = auto()
    OTHER = auto()
    COLLECTIVE = auto()
    INSIDE = auto()
    SIDE = auto()
    SURCHARGE = auto()
    TRADE = auto()
    ACCRUING = auto()
    BILL = auto()
    INVESTING = auto()
    INCOME = auto()
    GROUND = auto()
    SUBDIVISION = auto()
    COMMON = auto()
    BOUNDARY = auto()
    LACKING = auto()
    PAUSE = auto()
    VEHICLE = auto()
    UNAIDED = auto()
    DRAINING = auto()
    WITNESSING = auto()
    EVEN = auto()
    RECTANGULAR = auto()
    RIGHT = auto()
    SAVING = auto()
    PAYING = auto()
    OWED = auto()
    OCCASION = auto()
    CUTTING = auto()
    REDEFINING = auto()
    PRESENT = auto()
    SALE = auto()
    WINNINGS = auto()
    HARVESTED = auto()
    MARKET = auto()
    FAMILY = auto()
    HOUSEHOLD = auto()
    OWING = auto()
    NAMESAKE = auto()
    MEMBERSHIP = auto()
    UNEARNED = auto()
    WAGE = auto()
    JOB = auto()
    PROCURING = auto()
    UNIVERSAL = auto()
    LOOSE = auto()
    OPERATING = auto()
    KEEPING = auto()
    ROUTE = auto()
    NUMBERED = auto()
    DWINDLING = auto()
    GROWING = auto()
    PASSING = auto()
    FARE = auto()
