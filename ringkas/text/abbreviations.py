"""Abbreviations whose full stop does not end a sentence, without the stop."""

_TITLES = """
    Prof Dr DR Drs Dra Ir Hj KH Ust Ustd Tgk Tn Ny Nn Sdr Sdri Bpk Bp Yth Alm Almh Pdt Mgr Rm Fr RA RM Ns
    Apt Mr Mrs Ms Moh Moch Muh Mhd Abd Ach Kgs Plt Plh Pj Pjs Pol Purn Inf Kav Kapt Kol Let Letkol Letjen
    Mayjen Brigjen Jend Gen Lettu Letda Laks Ustz Pnt Rev Capt Assoc Asst Mayj dr drg drh apt prof alm
"""
_PLACES = """
    Jl Jln JL JLN Gg Kab Kec Kel Ds Dsn Kp Prov Komp Perum Gd Lt St Mt Kep Tj Blk Ps Psr jln gg ds
    dsn kel prov jl kab kec
"""
_BODIES = "PT CV UD PD Fa Pte Sdn Univ Fak Dept Dep Dir Dok Doc dok"
_LINKS = "vs Vs jo Jo cq qq ft feat Rp RP Tgl tgl"

# These precede a name, so the capital after them does not start a sentence.
LEADING = frozenset(f"{_TITLES} {_PLACES} {_BODIES} {_LINKS}".split())
LEADING_IN_CAPITALS = frozenset(word.upper() for word in LEADING if len(word) > 1) - {"MS", "GEN", "LET"}

# These are abbreviations only before a number. In lower case.
NUMBERED = frozenset(
    """
    no nomor hal hlm vol rt rw km telp tlp hp pk pkl ps psl th thn ed rp
    tel faks fax ext kav lt blk gg jl jil bag lamp gbr ay rek reg nopol tgl bln
    jan feb mar apr jun jul agu ags agt sep sept okt nov des
    """.split()  # noqa: SIM905
)

# These close a name or a list. They end the sentence only if a typical first word follows.
TRAILING = frozenset(
    """
    Tbk Ltd Inc Co Bhd LLC Bros Jr Sr QS HR SH SE MH MM MSi MSc SPd MPd PhD Lc Sp Corp Plc Pty Esq al
    """.split()  # noqa: SIM905
)

# A single letter after these is a label, not an initial. In lower case.
LETTERED = frozenset(
    """
    grup pul pool serie seri vitamin tipe kelas kategori golongan blok komisi gen generasi sim hepatitis paket
    akun platform sosial medsos gedung pintu akreditasi nilai huruf bab jilid ring tahap kuartal
    triwulan semester
    """.split()  # noqa: SIM905
)
