"""The kinds of word that give a request its shape, as regex sources with no capturing groups."""

from __future__ import annotations

import re
from functools import lru_cache


def any_of(words: str) -> str:
    """Whole words, listed with spaces between them. "_" stands for a space inside one."""
    return r"(?:\b(?:" + "|".join(words.split()).replace("_", r"\s+") + r")(?![\w-]))"


def has(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)


def opens(pattern: str, text: str) -> re.Match[str] | None:
    return re.match(pattern, text, re.IGNORECASE)


def is_all(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def without(pattern: str, text: str) -> str:
    return trim(re.sub(pattern, " ", text, flags=re.IGNORECASE))


def trim(text: str) -> str:
    """With single spaces, and no punctuation left hanging at either end."""
    return re.sub(r" (?=[,;.)])", "", " ".join(text.split())).strip(" ,;:.!?-–—|/=@~")


def capitalised(text: str) -> str:
    """A word with a capital of its own, such as "iPad", stays as it is."""
    return text if re.match(r"\w+[A-Z]", text) else text[:1].upper() + text[1:]


def quoted(title: str) -> str:
    """As a phrase in a rule sentence."""
    return '"' + re.sub('["“”]', "", title) + '"'


def singular(word: str) -> str:
    if re.search(r"(?:ss|us|is|'s|^series|^news|^gas)$", word, re.IGNORECASE):
        return word
    word = re.sub(r"(?<=[^aeiouv])ies$", "y", word)
    return re.sub(r"(?<=ch|sh|ss|zz)es$|(?<=x)es$|(?<=[^s])s$", "", word)


@lru_cache(maxsize=4096)
def key_words(text: str) -> frozenset[str]:
    """What two mentions of one thing have in common: "the painting" and "paint"."""
    words = re.findall(r"[^\W_]+", without(SMALL_WORD, text.lower()))
    stems = (re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", singular(word)) for word in words)
    return frozenset(re.sub(r"([a-z])\1$", r"\1", stem) for stem in stems)


SMALL_WORD = any_of(
    "a an the each every my our your his her their of to for and do doing done is are"
)
ARTICLE = any_of("a an the some")
PREPOSITION = any_of("of for with at in on to from by near about into before after during")
ROUGHLY = (
    r"(?:(?:\b(?:about|around|roughly|approx(?:imately|\.)?|maybe|like|say|probably|another|just"
    r"|only|a good) |~ ?))"
)
SPEAKER = any_of("i we you they he she")

VERB = any_of("""
    add apply arrange assemble attend bake bathe blow boil book bring brush build buy call cancel
    carry catch change charge check chill chop clean clear collect complete confirm cook cool cut
    decorate deliver deploy design do draft drive drop dry dust eat edit email empty exercise
    explore feed fetch file fill film finish fit fix fold frost get give go grab grade hang have
    help hike hire hoover host ice inspect install interview iron jog label lay learn load lock mail
    make marinate mark measure meditate meet mend mix mop move mow order pack paint pay peel phone
    pick plant play post pour practi[cs]e preheat prep prepare prime print proofread prune publish
    put rake read record rehearse remove renew repair replace reply rest return review revise ride
    ring rinse roast run sand scan scrub see sell send serve set sew shape ship shoot shop shower
    sign simmer soak sort stretch strip study submit sweep swim take teach test text tidy tour train
    trim unload unpack update upload vacuum visit walk wash watch water weed wipe work wrap write
""")
PLACE = any_of("""
    airport annex arena atrium attic auditorium backstage bakery ballroom bank bar barn basement
    bathroom bay beach bedroom boardroom building cafe café cafeteria campus canteen cellar center
    centre chapel church classroom clinic club clubhouse college court courtyard deck depot dock
    downstairs downtown factory farm field floor foyer gallery garage garden greenhouse grounds gym
    hall harbou?r home hospital hotel house inn kitchen lab lake lawn library lobby loft lounge mall
    market marquee museum office park patio pavilion pier pitch plaza pool porch pub quad restaurant
    rink roof room school shed shop site square stadium stage station store street studio suite tent
    terrace theat(?:er|re) town union upstairs venue ward warehouse wing yard zone
""")
EQUIPMENT = any_of("""
    oven stove hob fridge freezer microwave grill smoker mixer dishwasher washer dryer machine kiln
    printer projector camera piano crane forklift lift pump excavator digger ladder van truck
    centrifuge microscope scanner autoclave incubator
""")
WORKERS = any_of("""
    team crew staff helpers? volunteers? workers employees people cleaners drivers nurses doctors
    teachers tutors cooks chefs coaches referees engineers developers devs technicians techs
    assistants marshals stewards guides leaders leads hosts interviewers carers caregivers hands
    housemates roommates flatmates contractors trades committee on_duty on_call instructors
    organi[sz]ers available who
""")
COMPANIONS = any_of("""
    family kids children friends group party cast band guests attendees participants patients
    candidates applicants clients students pupils players travell?ers passengers of_us parents
    couple twins
""")
KIN = any_of("""
    wife husband partner son daughter kid child mum mom mother dad father brother sister friend
    colleague boss neighbou?r cousin aunt uncle girlfriend boyfriend roommate flatmate assistant
""")
AUDIENCE = any_of("people guests attendees students kids children adults seats participants pax")

# What is asked for as a whole, and so is never one of its own tasks.
PLAN_NOUN = any_of("""
    plans? schedule timetable timeline itinerary agenda rota roster programme run_sheet call_sheet
    runbook running_order run_of_show routine calendar order_of_play
""")
PLAN_VERB = any_of("""
    plan planning organi[sz]e organi[sz]ing lay_out map_out sort_out_(?:my|our) work_out_(?:an?|the)
    put_together structure draw_up figure_out schedul(?:e|ing)
""")
OCCASION = any_of("""
    trips? holiday vacation getaway break honeymoon itinerary party wedding conference retreat
    festival offsite off-site weekend week day evening morning afternoon night event celebration
    reunion camp fair tournament hackathon course project renovation move sprint stay birthday
""")
APPOINTMENT = any_of("""
    meeting call appointment interview session catch-?up sync check-in lesson review demo chat
    stand-?up one-on-one lunch dinner coffee consultation rehearsal viewing slot
""")

_USUAL_MINUTES = (
    (any_of("lunch dinner brunch"), 60),
    (any_of("medication meds pills? tablets? vitamins? insulin text"), 5),
    (any_of("call phone ring email e-mail pay book order send reply feed shower stand-?up"), 15),
    (any_of("break snack coffee arrives? arrival welcome toasts? speech water bins trash"), 15),
    (any_of("breakfast pick_?up drop_?off collect walk nap dishes tidy vacuum hoover"), 30),
    (any_of("museum tour hike film movie cinema concert show game match party zoo"), 120),
)


def usual_minutes(title: str) -> int:
    return next((minutes for kind, minutes in _USUAL_MINUTES if has(kind, title)), 60)
