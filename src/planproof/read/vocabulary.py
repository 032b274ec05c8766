"""Everyday words, by which a name is told from a place, a tool or a description."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def is_among(word: str, words: frozenset[str]) -> bool:
    """As it is, or as a plural or a verb with "s"."""
    if word.endswith(("ses", "xes", "ches", "shes", "oes")) and word[:-2] in words:
        return True
    return not words.isdisjoint((word, word.removesuffix("s"), word.removesuffix("ies") + "y"))


PLACES = _words("""
    abbey airport alley allotment amsterdam annex annexe apartment aquarium area arena athens
    atlanta atrium attic auditorium ave avenue backstage backyard bakery balcony ballroom
    bandstand bangkok bank bar barcelona barn base basement basilica bathroom bay beach bedroom
    belfast berlin birmingham bistro block boardroom booth boston boulevard branch brewery
    bridge brighton bristol brussels building cabin cafe cafeteria café cambridge camp campsite
    campus canteen cardiff castle cathedral cellar center centre chamber chapel chicago church
    cinema city classroom clinic cloister club clubhouse coast college concourse conservatory
    copenhagen corridor cottage counter court courthouse courtyard cove dallas deck den denver
    depot desk detroit diner district dock dockyard dorm downstairs downtown driveway dublin
    edinburgh entrance factory farm field flat floor forest fountain foyer gallery garage garden
    gate geneva glasgow greenhouse ground grove gym gymnasium hall hallway hangar harbor harbour
    headquarters hill home hospital hostel hotel house hq hub hut icu indoors inn inside island
    kitchen kyoto lab laboratory lagoon lake lane lawn leeds library lisbon liverpool lobby
    lodge loft london lot lounge lyon madrid mall manchester marina market marquee marsh meadow
    melbourne mezzanine miami milan mill monastery montreal mosque munich museum naples
    nashville newcastle nursery office offsite online onsite orangery orchard osaka oslo
    outbuilding outdoors outside oxford pad paddock palace paris park parlor parlour patio
    pavilion pharmacy pier pitch plant platform playground plaza plot pond pool porch port
    portland porto prague pub quad quarry quay ranch rd remote reservoir resort restaurant rink
    river rm road rome roof rooftop room salon sanctuary school seattle shed sheffield shop
    shore side site spa square st stable stadium stage stall station stockholm store street
    studio suite summit surgery synagogue tavern temple tent terminal terrace theater theatre
    tokyo toronto tower town track trail trailhead trattoria unit university upstairs valley
    vancouver venice venue vestry vienna villa village vineyard virtual ward warehouse wharf
    winery wing woods workroom yard york zone zoo zoom zurich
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
    actor admin adult agent aide anaesthetist analyst anesthesiologist anesthetist announcer
    apprentice architect artist assistant attendant auditor baker barista bartender boss builder
    captain caregiver carer carpenter cashier caterer chair chaperone chef child childminder
    cleaner clerk clinician coach conductor consultant contractor cook coordinator counsellor
    counselor courier curator decorator dentist designer developer dietitian director dispatcher
    dj doctor driver editor electrician employee engineer escort examiner facilitator faculty
    farmer ferryman fitter florist foreman gardener glazier groomer guard guardian guide handler
    hca helper host hygienist inspector installer instructor intern interpreter interviewer
    invigilator janitor joiner judge junior keeper keyholder laborer labourer lead leader
    lecturer librarian lifeguard manager marshal mc mechanic medic mentor midwife moderator
    mover musician nanny nurse officer operative operator optician organiser organizer owner
    packer painter paramedic parent passenger patient payer performer pharmacist photographer
    physician physio picker pilot plasterer plumber porter postdoc practitioner presenter
    principal proctor producer professor provider pupil radiographer ranger receptionist ref
    referee researcher resident reviewer rigger rn roofer runner secretary senior server singer
    sitter speaker staff steward student stylist sub subcontractor supervisor supplier surgeon
    surveyor ta teacher tech technician tester therapist tiler trainee trainer translator
    treasurer trustee tutor umpire usher vendor vet volunteer waiter warden worker writer
""")

# These make the next word a name.
TITLES = _words("""
    aunt auntie capt captain chef coach dr father grandma grandpa miss mr mrs ms mx nurse
    officer pastor prof professor rabbi rev sgt sir sister uncle
""")

NAMES = _words("""
    aaron abby abdul abe abena abigail ada adaeze adam adele aditi adrian agnes ahmed aidan
    aiden aiko aileen aisha akira alan alberto aled alejandra alejandro alex alexa alexander
    alfie ali alice alicia alina alison alma amal amanda amara amelia amina amir amit amy ana
    anders andre andrea andrei andres andrew andy aneta angela angie angus anika anil anita anja
    ann anna anne anthony anton antonio anwar anya aoife archie ari arjun arlo arne arthur asha
    ashley asif astrid audrey ava axel ayesha ayo barbara barry bea beatriz becky bella ben
    bernard bernie bertie beth bethan bev bex bianca bilal birgit bjorn bob brad bram brandon
    brenda brian bridget bronwen bruce bruno bryn caleb callie callum camila cara carl carla
    carlos carmela carmen carol caroline carys casey cass catherine cathy cecilia celia charles
    charlie charlotte chen cheryl chiara chidi chloe chris christina christine ciara cindy
    claire clara cleo colin colm connor conor cora cormac craig cynthia dad daddy dafydd damian
    dan dana daniel daniela danny dara daria darren dave david dean deb deborah declan deepa
    deirdre denise dennis derek dev dex diana diego dilys dina dmitri dolores dom dominic donna
    dora dorothy doug duncan dylan eamon ed eddie edie edith edna eduardo efua eileen elaine
    eleanor elena eli elijah elin elise eliza elizabeth ella ellen ellie elliot elsa elsie emeka
    emil emilio emily emma enzo eric erik erin esme esteban esther ethan eugene eva evan eve ewa
    ewan ezra fabio faisal farah farid fatima felix femi fergus fernando finlay finn fiona fran
    frances francesca frank frankie fred freya gabe gabriel gabriela gail gareth gary gavin
    gemma geoff george geraint gerald gerry gil gina giulia gloria goran gordon grace graham
    gran grandad grandma grandpa granny greg greta gus gwen hal hamza hana hank hannah hans
    harold harriet harry hassan hattie heather hector heidi helen helena helga henry hilary
    hilda hiro holly howard hugh hugo ian ibby ibrahim ida idris ife igor ilse imani imogen
    imran ines inez inga ingrid ioana irene iris isaac isabel isabella isla isobel ivan ivo ivy
    izzy jack jackie jacob jacques jake jamal james jamie jan jane janet janice jasmine jason
    javier jay jean jed jeff jen jenna jennifer jenny jens jeremy jerome jess jesse jessica jill
    jim jin jo joan joanna joanne jody joe joel john jon jonah jonas jordan jorge jose joseph
    josh joshua josé joy joyce juan jude judith jules julia julian julie jun justin kai kaito
    karen karim karin karl kasia kat kate kath katherine kathy katie kayla kaz keiko keisha
    keith kelly ken kenji kenny kerry kevin kieran kim kiran kirsty kofi kris kurt kwabena kwame
    kyle laila lakshmi lana lara larry lars laura lauren layla leah lee leila len lena lenny leo
    leon leonie lewis li liam lily lin lina linda lisa liv liz logan lois lola lorenzo lorna
    lottie lou louis louise luca lucas lucia lucy luis luke lydia lyn lynn mabel maddie maeve
    magda maggie malcolm malik mandy manuel mara marcel marco marcus marek margaret marge margot
    maria mariam marie marina mario marion marisol marta martha martin mary maryam mason mateo
    matt matthew maud maureen max maya meera meg megan mehmet mei mel melissa mia michael
    michelle mick miguel mike mila milo mina mira miriam mohamed mohammed moira molly mom mommy
    monica morgan mum mummy murray nadia nadine nan nana nancy nando naomi natalie nate nathan
    naveen neha neil nia niall niamh nick nico nicole nigel nikhil nikos nils nina noah noel
    noor nora norma nuno odile oksana ola olga oliver olivia ollie olu omar oona orla oscar
    oskar otto owen ozzy pablo pam paolo pat patricia patrick paul paula pavel pedro peggy pete
    peter petr petra phil phoebe pierre piet pilar piotr polly pooja priya priyanka quinn rachel
    rafa rafael rahim rahul raj ramon rashid raul ravi ray rebecca rene reza rhea rhian rhys
    ricardo richard rick riley rina rita rob robert roberto robin roger rohan ron rory rosa
    rosalind rose rosie ross roy roz ruby rui russ ruth ryan sadie sally sam samantha sami samir
    samira samuel sana sandeep sandra sanjay sanna santiago saoirse sara sarah sasha scott
    seamus sean seb selma sergio shane sharon shaun sheila shira shona sian sid signe simon
    simone simran sinead siobhan sofia sonia sophia sophie stan stefan stella steph stephen
    steve stuart sue suki sunil sunita suresh susan susie sven sylvia tam tamara tamsin tanya
    tara tariq taylor ted teo teresa terry tess tessa thabo thandi thea theo thomas tia tilly
    tim tina tobias toby todd tom tomas tomasz toni tony tracy trevor trish tyler uma ursula val
    valentina vanessa vera vic victor victoria vik vikram vince vincent viv vivian walter wanda
    wei wen wendy wes wilf william wren xavier xin yan yara yasmin yasmine yolanda yuki yusra
    yusuf yvonne zach zainab zara zeb zeke zoe zofia zoltan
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
    bus business but by cab cake calculus cancelled car cardio cash casual catered ceremony
    chapter cheese chemistry chest chicken chili choir class client closed cocktail code coffee
    company concert conference confirmed content core cost course crew critical curry custom
    daily dance data database date day deadline deep delivery demo departure dessert dinner dish
    document done door dough drawing each early easy economics egg electrical english equipment
    essay estimate evening event every exam exercise extra family fast fee ferry film final
    finance first fish fitness flexible flight flower focus food football for formal free french
    friend from frontend fruit fuel full fun furniture game general geography gift grammar group
    guest half hard health heavy her here high hiit his history holiday homework hot hour
    housework how i idea if in included indoor intermediate interval intro is it italian item
    its job key keynote kickoff kid last late laundry lecture leftover leg legal lesson level
    list live local logistics long low lower lunch main major mandatory material math maths me
    meal meat medication medicine medium meds meeting menu metro mid milestone milk minor
    moderate morning movie music my nap new next night no none normal not note nothing now
    oatmeal of off on one only operations optional or other our out outdoor overview paid panel
    paper part party pasta pending people personal phase phone photo physics piano picnic
    pilates pizza plane pm pork practical presentation priority private production program
    project provisional public qa question quick quiet quiz recap recovery regular report
    required rice round routine rule safety salad sale salmon sandwich science second seminar
    service session setup shift short shoulder show shower slow smoothie snack soccer social
    soft software someone sound soup spanish special speech speed sport sprint standard starter
    steak step strategy strength subway summary supper supply support sushi system table taco
    task taxi tba tbc tbd tea team tempo tennis tentative that the their then theory there these
    they third this ticket time tip to today todo tofu tomorrow tool topic total tram transit
    trip turkey two up upper urgent us vegan vegetable vegetarian veggie video vip vocabulary we
    web website week weekly weight welcome what when where which who wine with workout workshop
    yes yoga you your
""")
