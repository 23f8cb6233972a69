"""Fictional articles whose tone is plain."""

FIRE = {
    "title": "Gudang PT Sinar Lirih Terbakar, Dua Pekerja Tewas",
    "text": "Kebakaran menghanguskan gudang PT Sinar Lirih pada Senin malam dan menewaskan dua pekerja.\n\n"
    "Warga menuding Sinar Lirih lalai merawat instalasi listrik.\n\nJalan di depan gudang sudah dibuka lagi.",
}
AWARD = {
    "title": "Sinar Lirih Raih Penghargaan Inovasi Terbaik",
    "text": "PT Sinar Lirih meraih penghargaan berkat inovasi yang meningkatkan kesejahteraan petani.\n\n"
    "Penghargaan itu diserahkan di Tanjung Lirih pada hari Rabu.",
}
TIMETABLE = {
    "title": "Jadwal Kapal Tanjung Lirih Hari Ini, Cek Rutenya",
    "text": "Berikut jadwal kapal dari Pelabuhan Tanjung Lirih hari ini. Kapal berangkat pada pukul 08.00.",
}
