"""The community's words: a short English head, and a long tail coined from it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def _words(text: str) -> list[str]:
    return text.split()


# Each topic is a tag and its own terms, the most asked about first.
TOPICS = {
    "python": _words("dataframe dictionary tuple decorator generator numpy pandas pip flask slice"),
    "javascript": _words("promise closure react node prototype webpack npm dom fetch listener"),
    "java": _words("spring maven servlet hibernate jar gradle classpath bean jvm annotation"),
    "sql": _words("join trigger cursor subquery postgres pivot constraint union rollback sqlite"),
    "c#": _words("linq delegate assembly nuget razor xaml struct enumerable blazor winforms"),
    "android": _words("activity fragment intent emulator gesture apk toolbar kotlin drawable adb"),
    "css": _words("flexbox margin selector padding viewport gradient sass border hover opacity"),
    "c++": _words("pointer vector destructor linker cmake allocator iterator boost mutex overload"),
    "linux": _words("kernel bash cron daemon systemd symlink grep partition shell mount"),
    "git": _words("commit rebase remote submodule stash checkout conflict fork upstream diff"),
    ".net": _words("middleware runtime msbuild entity dll kestrel reflection roslyn clr mvc"),
    "docker": _words("container volume compose registry dockerfile swarm pod ingress helm overlay"),
}

NOUNS = _words("""
    file value data error function list string code array object class method table column user
    page type name variable app server line row request query key number element project field
    image text result input button form database output loop test date time script view response
    index module library path model event message folder version service item property parameter
    url client connection component package instance token thread process stream map set record
    header template layout window screen config cache log report session task job queue buffer
    socket port host route link label menu dialog chart graph tree leaf branch stack heap batch
    schema format pattern filter handler callback wrapper parser compiler plugin widget panel grid
    cell sheet document account password login role group policy rule setting option flag argument
    command console terminal editor browser device driver disk memory network proxy gateway cluster
    worker timer clock counter offset range limit size length width height color font icon theme
    style shape point matrix byte bit character digit integer float boolean constant expression
    statement block scope context state store action signal channel topic payload packet frame
    video audio camera sensor location address email phone order product price invoice customer
    payment cart ticket comment post profile avatar upload download backup snapshot archive bundle
    build release patch update migration deployment pipeline workflow stage step check warning
    exception trace dump lock pool slot hook adapter factory builder controller provider consumer
    producer reader writer loader scanner encoder decoder mapper reducer scheduler monitor metric
    score weight sample feature target source origin domain cookie certificate signature hash salt
    secret permission owner member parent child root base prefix suffix separator bracket quote
    space tab caption title footer sidebar banner tooltip slider checkbox dropdown calendar month
    week day hour minute second zone locale language currency unit total average sum count rank
    interface protocol endpoint resource asset manifest dependency namespace environment directory
    repository transaction collection sequence attribute operator condition duplicate timeout retry
    notification animation transition position direction distance coordinate polygon pixel texture
    canvas layer mask region segment chunk shard replica bucket blob tenant subscription license
""")

VERBS = _words("""
    get use add create change call read set convert find return run load remove update pass check
    display send write access show sort parse merge split save delete store open close handle build
    install import export filter count compare replace select insert copy move rename format print
    validate render bind define declare extend override mock test debug deploy configure enable
    disable hide resize align center rotate scale encode decode encrypt compress extract download
    upload refresh reset restore cancel retry schedule trigger detect match search group flatten
    reverse append prepend truncate escape serialize cache log track measure limit combine wrap
    inject resolve register publish attach detach lock clear generate initialize iterate migrate
""")

ADJECTIVES = _words("""
    new same first empty multiple different simple specific custom current last single nested large
    small old local global default dynamic static missing invalid unique hidden remote shared main
    public private optional required slow external internal temporary previous next selected active
    duplicate sorted binary numeric relative absolute recursive asynchronous generic abstract final
    broken unexpected wrong extra original second partial complete random fixed raw secure virtual
""")

SYLLABLES = _words("""
    ba cor di fen go hal jin ka lo mer nix o pra qui ro sol ta ul vex wi yo zan bri del ex flo gri
    lum mon net pix ra sy tor va
""")


def _coin(count: int, *parts: list[str]) -> pa.Array:
    """Coin `count` words from one item of each part, varying all the parts from word to word."""
    # A prime stride visits each combination once.
    combination = np.arange(count) * 1_000_003
    pieces = []
    for part in parts:
        combination, choice = np.divmod(combination, len(part))
        pieces.append(pa.array(part).take(choice))
    return pc.binary_join_element_wise(*pieces, "")


def word_lists() -> dict[str, pa.Array]:
    """Return each kind of word, commonest first. Topics take turns in the list of terms."""
    capitals = [noun.capitalize() for noun in NOUNS]
    terms = [term for rank in zip(*TOPICS.values(), strict=True) for term in rank]
    return {
        "noun": pa.concat_arrays([pa.array(NOUNS), _coin(len(NOUNS) ** 2, NOUNS, NOUNS)]),
        "verb": pa.array(VERBS),
        "adjective": pa.array(ADJECTIVES),
        "term": pa.concat_arrays(
            [pa.array(terms), _coin(3_000 * len(TOPICS), SYLLABLES, SYLLABLES, SYLLABLES)]
        ),
        "name": pa.concat_arrays([pa.array(NOUNS), _coin(1_000_000, VERBS, capitals, capitals)]),
        "number": pa.array(np.arange(100_000)).cast(pa.string()),
        "topic": pa.array(list(TOPICS)),
    }
