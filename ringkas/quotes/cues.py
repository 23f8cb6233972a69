"""The words by which Indonesian news attributes speech."""

from ringkas.text.wordlists import word_set

# These come before the speaker, as in `kata Harli`, or take `-nya` in place of one.
TAGS = word_set("""
    kata ujar ucap tutur jelas ungkap imbuh tambah tegas pungkas papar terang lanjut sambung sebut beber
    tandas tukas tulis tutup urai kisah cerita kenang aku akui harap pinta pesan imbau himbau ajak seru
    sahut jawab tanya timpal celetuk cetus keluh klaim bilang ulas rinci tekan kilah dalih bantah sindir
    kritik puji saran canda kelakar gurau seloroh sesal tuding teriak tuntas singkat lontar komentar catat
    sergah ingat tegur desak curhat balas sambut tanggap nilai simpul sapa bisik ancam janji usul
""")
# The tags that mean nothing else, and so mark speech even without quotation marks.
PLAIN_TAGS = word_set("""
    kata ujar ucap tutur ungkap imbuh pungkas papar sambung beber tandas tukas jelas tegas terang lanjut
    tambah sebut tulis menurut
""")
# These follow the speaker, and are followed by what was said.
VERBS = word_set("""
    mengatakan menyatakan menjelaskan menuturkan mengungkapkan menyebut menyebutkan menambahkan menegaskan
    menyampaikan menerangkan memaparkan mengaku mengakui menilai berpendapat mengemukakan berkata berujar
    bilang memastikan menekankan mengingatkan mengklaim menceritakan bercerita melanjutkan membeberkan
    mengutarakan menandaskan mengimbuhkan meyakini membenarkan memperingatkan mengumumkan menggarisbawahi
    berpesan menuliskan berdalih beralasan
""")
# These stay in the reported text, which would say something else without them: `membantah terlibat`.
STANCES = word_set("""
    berharap mengharapkan meminta mengimbau mendesak mengajak membantah menepis menduga menuding menyarankan
    memperkirakan memprediksi mengusulkan berjanji menyayangkan
""")
# With these, the object is often a thing (`menyampaikan pidato`), so speech needs `bahwa` or a comma.
VERBS_WITH_OBJECTS = word_set("""
    menyampaikan melanjutkan mengumumkan membeberkan menceritakan memaparkan menuliskan bercerita
    mengutarakan menggarisbawahi mengingatkan memperingatkan
""")
# These show who has the floor, though the sentence reports nothing that they said.
SPEECH_ACTS = word_set("""
    menanggapi merespons menyoroti mendorong mengapresiasi mengkritik mengomentari menjawab berbicara bicara
    menulis mengungkap mengucapkan mencontohkan merinci menyinggung menyebutnya memuji mengecam menyerukan
    mengonfirmasi mengkonfirmasi menginformasikan mengenang menyambung menimpali menguraikan menganggap
    mengeluhkan optimistis yakin bersyukur menyambut berkomentar menyesalkan mempertanyakan merasa berterima
    berterimakasih memandang
""")
# These come before the speaker: `Hal itu disampaikan Harli`.
PASSIVES = word_set("""
    disampaikan dikatakan diungkapkan dijelaskan dibenarkan ditegaskan diutarakan dikemukakan dituturkan
    diakui diungkap ditambahkan dipaparkan diceritakan dibeberkan diterangkan dilontarkan diucapkan
    dinyatakan
""")
PRONOUNS = word_set("ia dia beliau dirinya pihaknya")
# These may stand between a subject and its verb.
ADVERBS = word_set("""
    juga pun lantas lalu kemudian turut sempat pernah kembali bahkan sendiri sebelumnya hanya justru malah
    telah sudah tetap lebih lanjut secara tegas dengan langsung selanjutnya akhirnya terus selalu kerap
    sekaligus masih mulai sangat ikut lagi
""")
