"""Model-written patterns of what players say. Each `<name>` stands for a draw from that list."""

import re
from random import Random

_PATTERNS = {
    "cell": "zero|zero|one|one|one|star|star|oh",
    "digit": "zero|one|two|three|four|five|six|seven|eight|nine",
    "teen": """ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|
        twenty""",
    "tens": "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety",
    "few": "one|two|three|four",
    "count": "<few>|<few>|five|six",
    "number": "<digit>|<digit>|<digit>|<teen>|<teen>|<teen>|<teen>|twenty <few>|twenty five",
    "large": """<tens> <count>|<tens>|<count> hundred and <teen>|<count> thousand <few> hundred|
        minus <number>|negative <number>""",
    "ordinal": "first|second|third|fourth|fifth|sixth|last",
    "nato": """alpha|bravo|charlie|delta|echo|foxtrot|golf|hotel|india|juliet|kilo|lima|mike|
        november|oscar|papa|quebec|romeo|sierra|tango|uniform|victor|whiskey|xray|yankee|zulu""",
    "letter": "|".join(f"letter-{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"),
    "character": "<nato>|<nato>|<letter>|<digit>",
    "radio": "niner|fife|tree|fower|asterisk|nought|zed|indigo|nancy|umbrella|south|wildcard",
    "colour": "red|blue|yellow|white|black|red|blue|yellow|white|black|green",
    "colours": "reds|blues|yellows|whites|blacks",
    "signal": "dot|dash|dot|dash|short|long",
    "light": "on|off",
    "side": "left|right",
    "place": "top <side>|middle <side>|bottom <side>|top|middle|bottom",
    "label": "abort|detonate|hold|press",
    "reply": "yes|yes|no|no|no|none|none|yeah|yep|nope|correct|wrong|done|okay|odd|even",
    "sorry": "no|no|sorry|sorry|sorry|wait|oops|actually|i mean|no wait|no sorry|make that",
    "um": "uh|um|er|okay|so|and|then|and then|alright|well|hmm",
    "have": """i have|i've got|we have|we've got|there's|there are|it's|i see|it has|that's|
        it says|looks like|i think it's|i got|it shows|now it's|they're""",
    "indicator": """bob|car|clear|freak|frequency|ind|sig|sound|send|turn|null|frk|frq|clr|snd|nsa|
        msa|trn|letter-c letter-a letter-r|letter-s letter-i letter-g""",
    "lit": "lit|unlit",
    "port": """parallel|parallel|serial|serial|dvi|dvi letter-d|ps two|rj forty five|rj|stereo rca|
        rca|usb|hdmi|vga|ac|pcmcia|component video|composite video|ethernet|empty plate""",
    "module": """wires|simple wires|button|the button|keypad|symbols|simon says|simon|memory|
        who's on first|morse code|morse|complicated wires|wire sequences|sequence|maze|password|
        knob|needy knob|venting gas|capacitor|karnaugh map|not karnaugh map|not karnaugh|karnaugh|
        not karnaugh|yellow cipher|yellow cipher|cipher|three by three yellow cipher|edgework""",
    "command": """repeat|repeat that|say again|undo|undo that|read back|read it back|status|cancel|
        strike|explain|help|slower|faster|spell it|next|next step|done|solved|new bomb|start over|
        stop listening|start listening|go back|skip|never mind|one more time|all at once|
        step by step|next group|other ending|that's all|hang on|what was that|scratch that|stop""",
    "symbol": """balloon|tennis racket|paddle|lollipop|mirror|letter-a letter-t|pyramid|lambda|
        illuminati|half life|upside down letter-y|lightning|lightning bolt|zigzag|kitty|cat|spider|
        squiggly letter-n|spaceship|squid knife|cursive letter-h|hook letter-n|kappa|euro|snake|
        backwards letter-c|reverse letter-c|backward letter-e|umlaut|curly letter-q|loop de loop|
        pig's tail|spring|hollow star|empty star|question mark|copyright|pumpkin|butt|controller|
        weird letter-w|double letter-k|butterfly|inkblot|melted three|broken three|flat six|psi|
        paragraph|pilcrow|letter-b letter-t|smiley face|smiley|pitchfork|trident|menorah|goblet|
        forward letter-c|dotted letter-c|alien three|dragon|filled star|black star|train tracks|
        not equal|puzzle piece|hashtag|dumbbell|letter-a letter-e|letter-n with a hat|omega|
        capital <letter>|<letter> with a tail""",
    "display": """yes|first|display|okay|says|nothing|blank|no|led|lead|read|red|reed|hold on|you|
        you are|your|you're|letter-u letter-r|there|they're|their|they are|see|ready|what|uh|left|
        right|middle|wait|press|uh huh|uh uh|done|next|hold|sure|like|empty""",
    "word": """about|after|again|below|could|every|found|great|house|large|learn|never|other|place|
        plant|point|small|sound|spell|still|study|these|thing|think|water|where|which|world|would|
        write|shell|halls|slick|trick|boxes|leaks|strobe|bistro|flick|bombs|break|brick|steak|
        sting|vector|beats""",
    "exclamation": """ah|aw|boom|boy|bro|bye|chat|come|cool|damn|dang|dude|fine|go|god|good|gosh|
        great|guys|ha|hello|hey|hi|how|huh|hurry|look|man|mine|more|nah|nice|now|ooh|ouch|ow|phew|
        please|quick|really|shoot|sweet|thanks|this|time|true|way|whoa|who|why|wow|yay|yikes|yo|
        start|stars|sun|fun|run|known|noon|when|what|on|own|store|stuff""",
    "value": "<cell>|<cell>|<number>|<number>|<nato>|<nato>|<colour>",
    "answer": "<cell>|<digit>|<digit>|<reply>|<reply>|<reply>|<teen>|<nato>|<nato>|<colour>",
    "term": """<letter>|<letter>|<letter>|<signal>|<light>|<ordinal>|<label>|<display>|<sorry>|
        <command>|<module>|<indicator>|<symbol>|<radio>|<port>|<tens>|<lit>|<um>""",
    "run": """<cell*4>|<cell*4>|<cell*3-8>|<cell*8-12>|<number*2-4>|<number*3-6>|<digit*3-6>|
        <nato*2-6>|<nato*3-6>|<character*6>|<letter*2-6>|<colour*2-6>|<signal*2-6>|<few*4-5>|
        <light*3-6>|<colour> <letter> <digit>|<value*2-5>""",
    "correction": """<value*1-2> <sorry> <value*1-2>|<cell*1-3> <sorry> <cell*1-3>|<sorry> <value>|
        <number> <um> <number*1-2>|<sorry> <cell*2-4>|<value> not <value>|<um> <value*1-3>|
        <sorry> the <ordinal> one is <value>|change <value> to <value>|<sorry> it was <value>""",
    "edgework": """serial <character*6>|the serial number is <character*3>|ends in <digit>|
        last digit is <digit>|<count> batteries|one battery|no batteries|no ports|no indicators|
        <count> batteries in <few> holders|<have> <few> double letter-a batteries|one holder|
        <lit> <indicator>|<lit> <indicator> and <lit> <indicator>|indicator <indicator> is <lit>|
        <port> port|<have> a <port> port|ports <port*2-3>|<few> port plates|it has a vowel|
        no vowels|<count> indicators|<few> strikes|we got a strike""",
    "modded": """row <few> <cell*4>|<ordinal> row is <cell*4>|all stars|double <cell>|triple <cell>|
        <few> zeros|<few> ones and a star|<few> stars then <cell>|page <few> <nato*2-3>|
        <place> screen <number*1-3>|white letters <nato*3>|from <number> to <number>|<large>|
        letter <count> is <nato>|<letter> as in <nato>|the middle screen says <large>""",
    "base": """<count> wires <colour*3-5>|<have> <few> <colours> and a <colour>|
        the <ordinal> wire is <colour>|which one do i cut|<colour> <label>|<colour> strip|
        a <colour> button that says <label>|the stripe is <colour>|i'm holding it|<symbol*2-4>|
        <symbol*2-3>|<have> a <symbol> and a <symbol>|<symbol> then <symbol>|
        it flashed <colour*1-3>|
        display is <display>|<place> says <display>|<display*3-6>|<display> spelled <letter*3>|
        <display> with an apostrophe|display <few> labels <few*4>|stage <count> position <few>|
        <signal*2-4> next <signal*1-4>|<signal*1-3> space <signal*1-3>|dit dah dit dit|<word*1-3>|
        three point five <digit*2>|<colour> and <colour> with a star|<colour> light <light>|
        <colour> striped no star|<colour> letter-l letter-e letter-d star|next panel|
        <colour> to <abc> <colour> to <abc>|<count> <colour> goes to <abc>|
        circle at <count*2>|green ring column <count> row <count>|triangle <count*2>|
        the white square is at <abc> <count>|start <count*2> finish <count*2>|up down left right|
        <ordinal> column <nato*3-6>|is it <word>|vent gas|<place> lights <light*3>""",
    "abc": "letter-a|letter-b|letter-c|alpha|bravo|charlie",
    "request": """<module>|<module>|<um> <module>|let's do <module>|<have> <module>|<command>|
        go back to <module>|next one is <module>|can you <command> please|<um> <command>|
        switch to <module>|<reply> that's right|i don't know|what do you need|defuse <module>""",
    "sentence": """<run>|<run>|<run>|<run>|<run>|<run>|<correction>|<correction>|<edgework>|
        <edgework>|<modded>|<modded>|<base>|<base>|<base>|<base>|<request>|<request>|<um> <base>|
        <have> <run>""",
    # For voices too slow to say much: the words that no recorded voice says.
    "rare": """<nato*5-7>|<nato*5-7>|<cell*6-8>|<value*5-7>|<number*5-6>|<correction> <value*2>|
        <module> <value*3>|<edgework> <nato*2>|<base> <colour*2>|<term*4>""",
    # Values among small words, which a fluent voice runs into them.
    "link": "and|and|then|and then|and a|then a|followed by|next is|after that|with a|to|or",
    "thing": "<value>|<value>|<colour>|<few>|<digit>|<letter>|<letter>|<abc>|<display>|<signal>",
    "wire": """<colour> to <abc>|a <colour> going to <abc>|<colour> one into <abc>|
        just <colour>|plain <colour> with the light <light>|a <colour> with a star|
        <colour> is connected to <abc>|<colour> and <colour> the led is <light>""",
    "fluent": """<have> <thing> <link> <thing> <link> <thing>|<have> <wire> <link> <wire>|
        <wire> <link> <wire>|<um> <have> <run>|<edgework> and <edgework>|<um> <base>|
        <module> <have> <thing*2-4>|let's do <module> <base>|<base> <sorry> <thing>|
        the <ordinal> <part> <is> <thing*1-4>|the <ordinal> <part> <is> <run>|
        <modded> <link> <value>|
        the <place> <part> <is> <display*1-2>|<have> <symbol> <link> <symbol> <link> <symbol>|
        <um> it <is> <letter*3-6>|<correction> <link> <thing>|<answer>|<answer>|<term>|<request>""",
    "part": "one|one|row|button|wire|column|letter|screen|panel|line|label|word|light",
    "is": "is|is|says|has|shows|reads|was|should be|looks like|goes",
}
_CHOICES = {name: [way.strip() for way in ways.split("|")] for name, ways in _PATTERNS.items()}
_SLOT = re.compile(r"<(\w+)(?:\*(\d+)(?:-(\d+))?)?>")
"""`<cell*4>` is four draws, and `<cell*3-8>` three to eight."""


def draw(name: str, random: Random) -> list[str]:
    """A letter's own name is written `letter-b`."""

    def filled(slot: re.Match[str]) -> str:
        count = random.randint(int(slot[2] or 1), int(slot[3] or slot[2] or 1))
        return " ".join(word for _ in range(count) for word in draw(slot[1], random))

    return _SLOT.sub(filled, random.choice(_CHOICES[name])).split()


def vocabulary() -> list[str]:
    patterns = (way for ways in _CHOICES.values() for way in ways)
    return sorted({word for pattern in patterns for word in _SLOT.sub("", pattern).split()})
