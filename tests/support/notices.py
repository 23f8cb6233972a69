"""Fictional notices that a portal puts where an article's text should be."""

from dataclasses import replace

from interfaces.demo.markup import render_page

NOTICES = {
    "paywall": ["Artikel ini khusus pelanggan. Berlangganan sekarang agar Anda dapat membaca selengkapnya."],
    "paywall-quoting": ["Silakan masuk untuk membaca {title} sampai selesai."],
    "paywall-long": [
        "Dukung jurnalisme berkualitas dengan menjadi bagian dari keluarga besar pembaca setia kami.",
        "Nikmati akses tanpa batas ke seluruh laporan mendalam, arsip lengkap dan edisi digital setiap hari.",
        "Pilih paket yang sesuai dengan kebutuhan Anda, mulai Rp29.000 per bulan, dan batalkan kapan saja.",
        "Sudah punya akun? Silakan masuk terlebih dahulu.",
    ],
    "cookies": [
        "Kami menggunakan cookie untuk meningkatkan pengalaman Anda saat menjelajahi situs ini.",
        "Bersama mitra, kami menyimpan dan mengakses informasi pada perangkat untuk menayangkan iklan.",
        "Dengan melanjutkan, Anda menyetujui kebijakan privasi serta syarat dan ketentuan yang berlaku.",
        "Persetujuan dapat ditarik kapan saja melalui menu pengaturan di bagian bawah halaman.",
    ],
    "missing": [
        "Maaf, halaman tidak ditemukan. Halaman yang Anda cari mungkin telah dipindahkan atau dihapus."
    ],
    "error": ["Terjadi kesalahan pada server saat memuat konten. Coba muat ulang beberapa saat lagi."],
    "maintenance": [
        "Layanan sedang dalam pemeliharaan terjadwal untuk peningkatan kapasitas server dan sistem keamanan.",
        "Untuk sementara, sebagian konten tidak dapat ditampilkan dan fitur komentar dinonaktifkan semua.",
        "Gangguan diperkirakan selesai dalam beberapa jam. Informasi tersedia di akun media sosial redaksi.",
    ],
    "english": ["This content is not available in your region. We apologise for the inconvenience."],
}


def with_body(post, paragraphs):
    """The post's page, with other paragraphs in its body."""
    return render_page(replace(post, paragraphs=tuple(text.format(title=post.title) for text in paragraphs)))
