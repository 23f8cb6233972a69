"""An article written for the summary tests. It is fiction."""

TITLE = "Jembatan Kali Sarang dibuka, waktu tempuh ke pasar turun separuh"
SENTENCES = [
    "Pemerintah Wanasari membuka Jembatan Kali Sarang pada Senin (4/3) setelah dua tahun dibangun.",
    "Jembatan sepanjang 120 meter itu memangkas waktu tempuh dari lima desa ke pasar menjadi separuhnya.",
    '"Warga sudah terlalu lama menunggu.',
    'Mulai pekan depan truk sayur boleh melintas," kata Bupati Wanasari Ratna Wulandari.',
    "Ia menambahkan proyek menghabiskan anggaran daerah sebesar Rp48 miliar.",
    "Petani cabai di Bekasi berharap ongkos angkut hasil panen ikut turun pada musim mendatang.",
    "Dinas perhubungan menyiapkan dua trayek angkutan desa yang beroperasi sejak subuh.",
    "Perahu penyeberangan lama akan dialihkan untuk wisata sungai setiap akhir pekan.",
]
TEXT = " ".join(SENTENCES)
