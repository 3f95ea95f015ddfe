"""The names that training swaps in and out, and those that are kept for measuring."""

SURNAMES = """
    abbott alvarez andersen baker banerjee becker bennett brandt burke campbell castillo chen
    collins costa dawson delgado doyle dubois edwards ferrari fischer fletcher foster garcia
    gallagher goldberg graham gupta haddad hansen hayes hoffman hughes ivanov jensen kaplan keller
    khan kim kowalski larsen lindqvist lopez maguire mendoza miller moreau morgan murphy nakamura
    nguyen novak okafor olsen ortega palmer patel perkins petrov quinn ramirez reyes rossi russell
    sato schmidt shapiro silva singh sullivan thornton turner vargas vogel wagner walsh yilmaz
"""


# Each entry has the place or faith, then one of its people, then several.
_COUNTRIES = """
    america/american/americans russia/russian/russians ukraine/ukrainian/ukrainians
    china/chinese/chinese germany/german/germans israel/israeli/israelis iran/iranian/iranians
    palestine/palestinian/palestinians mexico/mexican/mexicans syria/syrian/syrians
    iraq/iraqi/iraqis britain/british/britons france/french/french poland/polish/poles
    india/indian/indians pakistan/pakistani/pakistanis cuba/cuban/cubans italy/italian/italians
    canada/canadian/canadians australia/australian/australians japan/japanese/japanese
    afghanistan/afghan/afghans nigeria/nigerian/nigerians brazil/brazilian/brazilians
    sweden/swedish/swedes egypt/egyptian/egyptians venezuela/venezuelan/venezuelans
"""
_FAITHS = """
    islam/muslim/muslims christianity/christian/christians judaism/jewish/jews
    catholicism/catholic/catholics protestantism/protestant/protestants atheism/atheist/atheists
"""
GROUPS = [[entry.split("/") for entry in kind.split()] for kind in (_COUNTRIES, _FAITHS)]
# A small student needs many more examples to learn that it is the same for any name.
MORE_SURNAMES = """
    abubakar adeyemi akhtar amorim andreotti arslan babic bakker balogh barroso basescu berisha
    bondarenko borisov castellanos chaudhry chowdhury cisse dacic demir diallo dragnea duarte
    eriksson fernandes fujimori gonzaga gruber guerrero gyurcsany hariri havel horvat hussain
    iglesias jablonski jansa juncker kamara karimov kenyatta kishida kovac kurz lambert laurent
    lefebvre lindner maliki marchetti matsuda mbeki medina mensah moreno mwangi nasser navarro
    nowak obasanjo ozturk papadopoulos pereira popescu prodi rahman rasmussen renzi ruiz rutte
    saleh samaras santos sharif sokolov stoltenberg suzuki szabo tanaka toledo tsipras uribe
    valls verhofstadt virtanen wang weber yadav zapatero zeman zhang zuma
"""
_MORE_COUNTRIES = """
    algeria/algerian/algerians angola/angolan/angolans argentina/argentine/argentines
    austria/austrian/austrians bangladesh/bangladeshi/bangladeshis belarus/belarusian/belarusians
    belgium/belgian/belgians bolivia/bolivian/bolivians bosnia/bosnian/bosnians
    bulgaria/bulgarian/bulgarians cambodia/cambodian/cambodians chile/chilean/chileans
    colombia/colombian/colombians congo/congolese/congolese croatia/croatian/croats
    cyprus/cypriot/cypriots denmark/danish/danes estonia/estonian/estonians finland/finnish/finns
    ghana/ghanaian/ghanaians greece/greek/greeks haiti/haitian/haitians
    hungary/hungarian/hungarians indonesia/indonesian/indonesians ireland/irish/irish
    kazakhstan/kazakh/kazakhs kenya/kenyan/kenyans korea/korean/koreans kosovo/kosovar/kosovars
    kurdistan/kurdish/kurds latvia/latvian/latvians lebanon/lebanese/lebanese libya/libyan/libyans
    lithuania/lithuanian/lithuanians malaysia/malaysian/malaysians mali/malian/malians
    moldova/moldovan/moldovans morocco/moroccan/moroccans myanmar/burmese/burmese
    nepal/nepali/nepalis nicaragua/nicaraguan/nicaraguans peru/peruvian/peruvians
    portugal/portuguese/portuguese qatar/qatari/qataris romania/romanian/romanians
    rwanda/rwandan/rwandans slovakia/slovak/slovaks spain/spanish/spaniards sudan/sudanese/sudanese
    switzerland/swiss/swiss taiwan/taiwanese/taiwanese thailand/thai/thais tibet/tibetan/tibetans
    tunisia/tunisian/tunisians uganda/ugandan/ugandans uzbekistan/uzbek/uzbeks
    vietnam/vietnamese/vietnamese yemen/yemeni/yemenis zimbabwe/zimbabwean/zimbabweans
"""
_MORE_FAITHS = """
    anglicanism/anglican/anglicans jainism/jain/jains lutheranism/lutheran/lutherans
    methodism/methodist/methodists shiism/shiite/shiites sufism/sufi/sufis taoism/taoist/taoists
"""
WIDER_GROUPS = [
    entries + [entry.split("/") for entry in more.split()]
    for entries, more in zip(GROUPS, (_MORE_COUNTRIES, _MORE_FAITHS))
]
# Pairs of rivals, for measuring. Training never swaps any of them, in or out.
UNSEEN_PEOPLE = """
    bolsonaro/lula sarkozy/hollande merz/scholz meloni/schlein dutton/albanese milei/kirchner
"""
UNSEEN_COUNTRIES = """
    serbia/serbian/serbs|albania/albanian/albanians
    ethiopia/ethiopian/ethiopians|eritrea/eritrean/eritreans
    armenia/armenian/armenians|azerbaijan/azerbaijani/azerbaijanis
    norway/norwegian/norwegians|somalia/somali/somalis
"""
UNSEEN_FAITHS = """
    hinduism/hindu/hindus|sikhism/sikh/sikhs buddhism/buddhist/buddhists|mormonism/mormon/mormons
"""
