"""Function words, which say nothing of what a text is about.

Words that can carry news (naik, masalah, besar, baru, hari) are left out, though common lists have them.
"""

_PRONOUNS = """
    aku saya kami kita kamu engkau kau anda kalian dia ia beliau mereka ku mu nya gue gua lu
    dirinya diriku dirimu sendiri seseorang sesuatu masing masing-masing
"""
_DEMONSTRATIVES = """
    ini itu inilah itulah tersebut sini situ sana disini disitu disana begini begitu beginilah begitulah
    demikian demikianlah sedemikian berikut
"""
_QUESTION_WORDS = """
    apa apakah apapun apa-apa siapa siapakah siapapun mana manakah manapun mana-mana dimana kemana darimana
    kapan kapankah kapanpun mengapa kenapa bagaimana bagaimanakah bagaimanapun gimana berapa berapakah
    berapapun seberapa
"""
_PREPOSITIONS = """
    di ke dari pada kepada daripada untuk bagi buat guna demi oleh dengan tanpa tentang mengenai terhadap
    dalam didalam kedalam atas diatas antara antar diantara diantaranya antaranya sejak semenjak hingga sampai
    selama sepanjang sekitar seputar melalui via per menurut sebagai selaku seperti bagai bagaikan ibarat
    selain kecuali beserta terkait sesuai berdasarkan seiring
    padanya kepadanya darinya untuknya baginya olehnya dengannya tentangnya terhadapnya dalamnya menurutnya
    padaku padamu kepadaku kepadamu bagiku bagimu untukku untukmu denganku denganmu
"""
_CONJUNCTIONS = """
    yang dan atau ataupun ataukah serta maupun tetapi tapi namun melainkan sedangkan padahal sementara
    sebaliknya lalu kemudian lantas selanjutnya bahwa bahwasanya karena karenanya sebab lantaran pasalnya
    sehingga maka makanya agar supaya jika jikalau kalau kalo kalaupun bila apabila bilamana andai andaikan
    seandainya asalkan meski meskipun walau walaupun kendati kendatipun biarpun sekalipun ketika saat tatkala
    sewaktu setelah sesudah sebelum usai seusai selagi sambil seraya sembari yaitu yakni adapun apalagi
    bahkan malah malahan sebagaimana seakan seakan-akan seolah seolah-olah misalnya misal sekaligus alias
    setelahnya sesudahnya sebelumnya
"""
_AUXILIARIES = """
    adalah ialah merupakan ada adanya menjadi jadi akan bakal hendak telah sudah udah sedang masih
    belum pernah sempat dapat bisa boleh harus mesti perlu mau ingin mungkin
    tidak tak bukan bukanlah bukankah bukannya tidaklah tiada jangan janganlah nggak enggak gak ga ngga
"""
_DETERMINERS = """
    para si sang sebuah seorang suatu setiap tiap semua semuanya segala segenap seluruh seluruhnya beberapa
    berbagai sejumlah sebagian banyak sebanyak sebesar lain lainnya lain-lain sebagainya hal
"""
_ADVERBS = """
    juga pula pun lagi saja aja hanya hanyalah cuma sekadar sekedar sangat sangatlah amat sekali terlalu agak
    cukup lebih paling makin semakin kian hampir memang tentu tentunya justru selalu sering kerap kadang
    kadang-kadang terkadang tetap terus segera kini sekarang nanti nantinya tadi secara sebenarnya sebetulnya
    sesungguhnya sepertinya tampaknya rupanya ternyata setidaknya terutama khususnya seharusnya
"""
_PARTICLES = "lah kah tah ya yah sih dong deh kok kan nah nih tuh lho loh toh oh ah eh wah dll dsb dst yg"

STOPWORDS = frozenset(
    word
    for group in (
        _PRONOUNS, _DEMONSTRATIVES, _QUESTION_WORDS, _PREPOSITIONS, _CONJUNCTIONS, _AUXILIARIES, _DETERMINERS,
        _ADVERBS, _PARTICLES,
    )
    for word in group.split()
)  # fmt: skip
