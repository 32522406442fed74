"""Words that fill no slot, by how freely they may be passed over."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HESITATIONS = _words("um uh er hmm ah eh mm")
SIZES = _words("little small big large long tiny single")
GLUE = (HESITATIONS | SIZES) | _words(
    """the a an is are of any some my our its this that these those just only like round square
    other exactly about total also really very be been has have got says say said reads read shows
    show goes go see different separate whole"""
)
"""Carriers that may also stand in the middle of a phrase."""
JOINTS = _words("and then next now so but it it's that's there there's here okay alright i we you")
"""Carriers that seldom do."""
LINKS = _words("in on at to from with right module one")
CURSES = _words(
    """fuck fucking fucker shit shitty bloody damned goddamn goddamned freaking frigging effing
    sodding bleeding flaming bastard bugger bollocks blasted dang darn hell christ jesus crap
    damn"""
)
CARRIERS = (GLUE | JOINTS | CURSES) | _words(
    """
    i'm i've i'll i'd we're we've we'll you're you'll you've they they're they've them their here's
    let's what's who's me us your itself myself
    am were being had having do does did doing will would can could shall should might must gonna
    wanna gotta going went gone get gets getting
    to in on at for from with by into onto up down out off over under underneath beneath below above
    across along around through inside outside beside near as if when while because since though
    although until than which what where who how why whatever anyway anyways however yet still even
    already again once too either else here's
    well right yes yeah yep yup sure fine good great nice cool perfect awesome excellent sweet easy
    simple quick quickly slowly carefully careful please thanks thank oh ooh ugh wow whoa phew yay
    huh ha aha hey hi hello gosh god jeez geez damn crap shoot man dude mate buddy boy lord dear
    basically literally honestly obviously apparently definitely clearly totally pretty quite kind
    sort kinda sorta bit lot lots bunch couple few several many much plenty full
    look looks looking looked seems seem appears appear seeing saw seen find found spot spotted
    notice check checking checked count counting counted reading saying showing shown displays
    displaying displayed written printed marked labelled labeled called named calls listed tell
    give giving gives gave need needs want wanted try trying let make makes making made take takes
    taking use using put keep keeps keeping know guess believe suppose hope remember understand
    start starts starting started begin begins beginning finish finishing continue continuing move
    moving moved turn turning turned flip flipping flipped rotate rotating open opening opened come
    comes coming came followed following follows work working works solve solving tackle
    change changed changes changing appeared popped became become turns sits sitting lies stands
    contains contain consists holds include includes bring brings happening happened
    thing things thingy stuff something anything everything nothing one ones part parts piece bit
    module modules puzzle puzzles bomb bomb's case casing box panel side sides edge edges edgework
    front back left top bottom middle centre center corner end upper lower inner outer main
    screen screens display button buttons light lights label labels sticker tag plate word words
    text letter letters number numbers digit digits character characters symbol value values entry
    entries row rows line lines column columns order way time times place position colour colours
    coloured background arrow arrows set list sequence info information data detail details
    first second third next last final finally lastly firstly secondly new old fresh current
    actual normal regular plain ordinary usual standard basic classic weird strange odd funny scary
    tricky hard important ready real true bright dark solid straight simply currently total
    altogether overall together alone anywhere everywhere somewhere nowhere away far close
    minute minutes moment sec seconds timer clock hurry fast slow soon early later always
    hold hang wait listen note expert answer question rule rules manual reference record
    each every both all such own type version favourite favorite dreaded stupid lovely
    leave leaving skip return returning describe describing choice choices option options pick
    picking choose active activated alarm beeping beep beeps needy asks asking ask done nearly
    almost mostly mainly exactly just rather tiny huge giant thin thick tall short wide narrow flat
    similar resembles resembling like sorta typical kinda whole entire complete facing toward
    towards against among per via till upon past nearby opposite single unfortunately luckily
    hopefully seriously okey alrighty oof yikes aw aww boom bam lol haha gotcha roger copy
    understood yo sir visible present mounted attached located placed arranged laid filled shaped
    modded
    """
)
OPERATORS = _words(
    """no not never except without or neither nor more another less fewer same rest instead before
    after between backwards reverse reversed swap swapped switch switched twice double triple both
    all maybe perhaps probably wrong missed skipped hundred"""
)
"""They change the meaning, so next to a value they are understood or else lead to a question."""
CHAT = _words(
    """
    chat stream streaming streamer viewers viewer lurkers follow follower followers sub subs
    subscribe subscriber subscribed gifted raid raiders bits donation donated mods mod discord
    twitch youtube emotes emote clip channel podcast welcome everybody everyone guys folks anyone
    somebody someone nobody people friend friends family mom mum dad sister brother wife husband
    girlfriend boyfriend roommate neighbor neighbors neighbour grandpa grandma kid kids honey babe
    he she his her him he's she's cat cats dog dogs phone door room house home desk chair kitchen
    school college class job car's coffee tea water pizza dinner lunch breakfast food snack drink
    eat ate yesterday today tomorrow tonight morning evening night week weeks weekend month months
    year years hour hours day days ago birthday monday tuesday wednesday thursday friday saturday
    sunday movie music song love hate dollars bucks
    """
)
"""Signs that a line is talk to someone else."""
SECOND_THOUGHTS = _words("no sorry wait actually oops mean")
THINKING = _words("know understand remember want need read count believe")
ASKING = _words("what what's when where which why how should shall do does is are am can must may")
CONTRACTIONS = _words(
    "isn't aren't wasn't weren't don't doesn't didn't can't haven't hasn't won't serial's one's"
)
"""The tokenizer splits these, so only a recogniser needs them whole."""
