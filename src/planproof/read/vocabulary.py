"""Everyday words, by which a name is told from a place, a tool or a description."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def is_among(word: str, words: frozenset[str]) -> bool:
    """As it is, or as a plural or a verb with "s"."""
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return any(form in words for form in forms)


PLACES = _words("""
    airport annex annexe apartment area arena atrium attic auditorium ave avenue backstage
    backyard bakery balcony ballroom bank bar barn base basement bathroom bay beach bedroom
    bistro block boardroom booth boulevard branch bridge building cabin cafe cafeteria café camp
    campsite campus canteen castle cathedral cellar center centre chapel church cinema city
    classroom clinic club clubhouse coast college conservatory corridor cottage court courthouse
    courtyard deck depot desk diner district dock dorm downstairs downtown driveway entrance
    factory farm field floor forest foyer gallery garage garden gate greenhouse ground gym
    gymnasium hall hallway hangar harbor harbour headquarters home hospital hostel hotel house
    hq hub icu indoors inn inside island kitchen lab laboratory lake lane lawn library lobby
    lodge loft lot lounge mall marina market marquee meadow mezzanine mosque museum nursery
    office offsite online onsite orchard outdoors outside paddock park patio pavilion pharmacy
    pier pitch plant platform playground plaza pool porch port pub quad quay ranch rd remote
    resort restaurant rink river rm road roof rooftop room sanctuary school shed shop shore side
    site square st stadium stage station store street studio suite synagogue temple tent
    terminal terrace theater theatre tower town track trail trailhead unit university upstairs
    venue villa village vineyard virtual ward warehouse wharf winery wing woods yard zone zoom
""")

EQUIPMENT = _words("""
    amp autoclave backhoe blender boat bulldozer burner camera centrifuge cnc compactor
    compressor cooker crane digger dishwasher dolly dozer drill drone dryer dumper excavator
    forklift freezer fridge fryer generator grader griddle grill harvester hob hoist jackhammer
    kiln ladder laptop lathe lift loader lorry machine mic microphone microscope microwave
    minibus mixer mower oven paver plotter press printer projector pump refrigerator rig roller
    sander saw scaffold scaffolding scanner sequencer smoker spectrometer sprayer steamer stove
    stovetop telehandler telescope tractor trailer trencher truck van washer welder
""")

ROLES = _words("""
    actor admin adult anaesthetist analyst anesthesiologist anesthetist apprentice architect
    artist assistant attendant baker barista bartender boss builder captain caregiver carer
    carpenter cashier caterer chair chaperone chef child cleaner clerk coach consultant
    contractor cook coordinator counsellor counselor courier dentist designer developer director
    dj doctor driver editor electrician employee engineer escort examiner facilitator faculty
    farmer ferryman florist foreman gardener guard guardian guide handler helper host inspector
    instructor intern interviewer invigilator janitor judge junior keeper keyholder lead leader
    lecturer librarian lifeguard manager mc mechanic medic mentor midwife moderator mover
    musician nanny nurse officer operator organiser organizer owner painter paramedic parent
    passenger patient performer pharmacist photographer physician physio pilot plumber porter
    postdoc presenter principal proctor producer professor pupil ranger receptionist ref referee
    researcher resident reviewer rn roofer senior server singer sitter speaker staff steward
    student sub subcontractor supervisor supplier surgeon ta teacher tech technician tester
    therapist trainee trainer tutor umpire usher vendor vet volunteer waiter worker writer
""")

# These make the next word a name.
TITLES = _words("""
    aunt auntie capt captain chef coach dr father grandma grandpa miss mr mrs ms mx nurse
    officer pastor prof professor rabbi rev sgt sir sister uncle
""")

NAMES = _words("""
    aaron abby abdul abigail ada adam aditi adrian agnes ahmed aiden aisha alan alberto
    alejandro alex alexa alexander alfie ali alice alicia alison amanda amara amelia amina amir
    amit amy ana andre andrea andres andrew andy angela angus anika anil anita ann anna anne
    anthony anya archie arjun arthur asha ashley astrid audrey ava ayesha barbara becky bella
    ben beth bianca bob brad brandon brenda brian bridget bruno caleb callie camila cara carl
    carla carlos carmela carol caroline casey catherine cathy cecilia charles charlie charlotte
    chen cheryl chidi chloe chris christina christine cindy claire clara colin connor craig
    cynthia dad daddy damian dan daniel daniela danny darren dave david dean deb deborah deepa
    denise dennis derek dev diana diego dmitri dominic donna doug dylan ed eddie eleanor elena
    eli elijah eliza elizabeth ella ellen ellie elsa emeka emilio emily emma eric erik erin
    esther ethan eugene eva evan eve farid fatima felix fernando finn fiona francesca frank fred
    freya gabe gabriel gabriela gary gavin gemma george gina giulia gloria grace graham gran
    grandad grandma grandpa granny greg greta gus hamza hannah harriet harry hassan heather
    heidi helen helena henry hiro holly hugh ian ibby ibrahim idris imani imogen ingrid irene
    iris isaac isabel isabella isla ivan ivy jack jackie jacob jacques jake jamal james jamie
    jan jane janet janice jasmine jason javier jay jean jeff jen jenna jennifer jenny jeremy
    jerome jess jesse jessica jill jim jin jo joan joanna joe joel john jon jonah jonas jordan
    jorge jose joseph josh joshua josé joy juan judith julia julian julie jun justin kai kaito
    karen karim karl kate katherine katie kayla keiko keith kelly ken kenji kevin kieran kim
    kiran kirsty kwame kyle laila lakshmi lara lars laura lauren layla leah lee leila lena leo
    leon li liam lily linda lisa liv liz logan lola lorenzo louis luca lucas lucia lucy luke
    lydia maddie malik manuel marcel marco marcus margaret maria mariam marie marina mario
    martha martin mary maryam mason matt matthew maureen max maya meg megan mei melissa mia
    michael michelle miguel mike mila milo mina mira miriam mohamed mohammed molly mom mommy
    monica morgan mum mummy nadia nadine nan nana nancy naomi natalie nate nathan neha neil nia
    nick nico nicole nikhil nils nina noah noel nora oksana olga oliver olivia ollie omar oscar
    otto pablo pam paolo pat patricia patrick paul paula pedro pete peter petra phil phoebe
    pierre piotr pooja priyanka quinn rachel rafa rafael rahul raj ramon rashid ray rebecca reza
    ricardo richard rick riley rita rob robert roberto robin rohan ron rory rosa rose rosie roy
    ruby ruth ryan sally sam samantha sami samir samuel sandeep sandra sanjay santiago sara
    sarah sasha scott sean seb sergio shira simon simone sofia sonia sophia sophie stefan stella
    steph stephen steve stuart sue sunita suresh susan susie sven tamara tanya tara tariq taylor
    ted teresa tess tessa thomas tim tina tobias toby todd tom tony trevor tyler uma val
    valentina vanessa vera victor victoria vikram vincent vivian walter wei wendy william xavier
    yara yasmin yasmine yuki yusra zach zainab zara zoe zoltan
""")

CARRYING_VERBS = _words("""
    accompany bring carry drive escort ferry fetch fly guide haul lead move push row sail
    shuttle take tow transfer transport walk wheel
""")

GOING_VERBS = _words("""
    bike come cross cycle go head hike paddle return ride run swim travel
""")

VERBS = _words("""
    add adjust apply approve arrange arrive ask assemble attach attend back bake bathe begin
    blend board boil book brew brief brush build buy calibrate call cancel carve catch change
    charge check chill choose chop clean clear close coat collect complete configure confirm
    connect cook cool copy count cover create cut debug decide decorate defrost deliver demolish
    deploy design dice dig discuss do dock draft drain draw dress drill drink drop dry dust eat
    edit email empty end enjoy enter explore feed file fill finalise finalize find finish fit
    fix fold follow frame freeze frost fry gather get give glaze grab grade greet grill grind
    hand hang harvest have heat help hire hold host inspect install interview invite iron join
    keep knead label land launch lay learn leave let lift light load lock log look mail make
    marinate mash measure meet merge migrate mix monitor mop mount mow notify open order
    organise organize pack paint patch pay peel perform pick place plan plant plate play post
    pour practice practise preheat prep prepare present prime print proof proofread prune
    publish pull put read record refill register rehearse release remove renew rent repair
    replace research reserve rest restock review revise rinse rip roast roll sand saute schedule
    scrub seal season see select sell send serve set shape share ship shoot shop shut sign
    simmer sit sketch sleep slice soak sort sow speak spray stack start stay steam stir stock
    stop stretch strip study submit supervise swap sweep switch talk taste teach tear test thaw
    tidy tile toast toss tour train trim try turn unload unlock unpack update upload use vacuum
    verify visit wait wake warm wash watch water weed weigh whisk wipe wire withdraw work wrap
    write
""")

# Words that are often written with a capital and name nobody.
COMMON = _words("""
    a about abs activity advanced after afternoon agenda algebra alone alpha am an and annual
    any anyone anything app appetizer approved arm arrival art as assorted at audio away backend
    backup bag band basic bean bed beef beer before beginner beta bike bill biology birthday
    blocked body bonus booked both box bread break breakfast bride brunch budget buffer buffet
    bus business but by cab cake calculus cancelled car cardio cash casual ceremony chapter
    cheese chemistry chest chicken chili choir class client closed cocktail code coffee company
    concert conference content core cost course crew critical curry custom daily dance data
    database date day deadline deep delivery demo departure dessert dinner dish document done
    door dough drawing each early easy economics egg electrical english equipment essay estimate
    evening event every exam exercise extra family fast fee ferry film final finance first fish
    fitness flexible flight flower focus food football for formal free french friend from
    frontend fruit fuel full fun furniture game general geography gift grammar group guest half
    hard health heavy her here high hiit his history holiday homework hot hour housework how i
    idea if in included indoor intermediate interval intro is it italian item its job key
    keynote kickoff kid last late laundry lecture leftover leg legal lesson level list live
    local logistics long low lower lunch main major mandatory material math maths me meal meat
    medication medicine medium meds meeting menu metro mid milestone milk minor moderate morning
    movie music my nap new next night no none normal not note nothing now oatmeal of off on one
    only operations optional or other our out outdoor overview paid panel paper part party pasta
    pending people personal phase phone photo physics piano picnic pilates pizza plane pm pork
    practical presentation priority private production program project public qa question quick
    quiet quiz recap recovery regular report required rice round routine rule safety salad sale
    salmon sandwich science second seminar service session setup shift short shoulder show
    shower slow smoothie snack soccer social soft software someone sound soup spanish special
    speech speed sport sprint standard starter steak step strategy strength subway summary
    supper supply support sushi system table taco task taxi tba tbc tbd tea team tempo tennis
    tentative that the their then theory there these they third this ticket time tip to today
    todo tofu tomorrow tool topic total tram transit trip turkey two up upper urgent us vegan
    vegetable vegetarian veggie video vip vocabulary we web website week weekly weight welcome
    what when where which who wine with workout workshop yes yoga you your
""")
